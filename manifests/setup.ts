import * as z from 'zod';
import type { DataEntry } from './data.ts';
import { closed, httpMethod, list, numeric, text, variableName } from './fields.ts';
import { headersSchema } from './oracle.ts';
import { urlGlob } from './request-pattern.ts';

/** Each request may take its whole time limit, and a teardown still runs after Ctrl+C. */
const MAX_REQUESTS = 50;

/** One of Greenroom's own requests that changes the app: a reset, a set-up or a teardown. */
export const ownRequestShape = {
  method: httpMethod.default('POST'),
  path: urlGlob,
  headers: headersSchema.optional(),
  json: z.json().optional(),
};

const dottedPath = text.refine(
  (path) => /^[^.[\]\s]+(\.[^.[\]\s]+)*$/.test(path) && !path.startsWith('$.'),
  'Write a dotted path in the JSON reply, such as project.id or items.0.id.',
);

const setupEntry = closed(
  {
    request: closed(
      {
        ...ownRequestShape,
        /** The statuses that count as success, in place of any 2xx. */
        status: list(numeric(z.int().min(200).max(599))),
      },
      'Write it as: request: { method: POST, path: /test/projects }',
    ),
    capture: z.record(variableName, dottedPath).default({}),
  },
  'Write it as: - request: { method: POST, path: /test/projects }',
);

export const setupSchema = list(setupEntry).refine(
  (entries) => entries.length <= MAX_REQUESTS,
  `Keep it to ${MAX_REQUESTS} requests. Let one request to the app do more.`,
);

export type SetupEntry = z.output<typeof setupEntry>;

export const SETUP_PHASES = ['setup', 'teardown'] as const;

/** The variables that these requests capture, as data whose value no screen gives. */
export function capturedBy(entries: readonly SetupEntry[]): Record<string, DataEntry> {
  const names = entries.flatMap(({ capture }) => Object.keys(capture));
  return Object.fromEntries(names.map((name) => [name, { capture: {}, fields: [], hosts: [] }]));
}
