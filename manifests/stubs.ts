import * as z from 'zod';
import { anyText, closed, headerName, headerValue, list, numeric, text } from './fields.ts';
import { requestPatternShape } from './request-pattern.ts';
import { MAX_STUB_DELAY_SECONDS } from './timeouts.ts';

const MAX_STUBS = 100;
const { method, host, path } = requestPatternShape;
const DELAY = `Write the delay in seconds, up to ${MAX_STUB_DELAY_SECONDS}, such as 0.5.`;
const STATUS = 'Write a status from 200 to 589.';

const stubSchema = closed(
  {
    ...{ method, host, path },
    /** The GraphQL, RPC or server action name, where one address serves several. */
    operation: text.optional(),
    // From 590 on, a status is how Greenroom's proxy reports its own failures.
    status: numeric(z.int(STATUS).min(200, STATUS).max(589, STATUS)).optional(),
    json: z.json().optional(),
    body: anyText.optional(),
    headers: z.record(headerName, headerValue).optional(),
    delay: numeric(z.number(DELAY).min(0, DELAY).max(MAX_STUB_DELAY_SECONDS, DELAY)).optional(),
    /** Only so many requests are answered. Later ones go to the next stub that matches, or to the server. */
    times: numeric(z.int().min(1, 'Write 1 or more, or remove the stub.')).optional(),
    /** The request fails, as if the network had. */
    abort: z.boolean().optional(),
  },
  'Write it as: - { method: POST, path: /api/pay, status: 503 }',
)
  .refine(({ json, body }) => json === undefined || body === undefined, 'A reply has one body. Keep "json" or "body".')
  .refine(
    ({ abort, status, json, body, headers }) =>
      !abort || [status, json, body, headers].every((part) => part === undefined),
    'An aborted request gets no reply. Remove "abort", or the status, body and headers.',
  );

export const stubsSchema = list(stubSchema).refine(
  (stubs) => stubs.length <= MAX_STUBS,
  `Keep it to ${MAX_STUBS} stubs. Use * in a path to answer several addresses.`,
);

export type Stub = z.output<typeof stubSchema>;

/** The host that a stub names, in `host` or in a full URL. */
export const hostNamedBy = (stub: Stub): string | undefined =>
  stub.host ?? /^https?:\/\/([^/?#]+)/i.exec(stub.path)?.[1];
