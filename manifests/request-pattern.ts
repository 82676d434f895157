import * as z from 'zod';
import { httpMethod, text } from './fields.ts';
import { hostMatcher, hostOf, parseHostEntry } from './hosts.ts';
import { containsSubset, matchUrl } from './patterns.ts';

export const hostEntry = text.superRefine((entry, context) => {
  try {
    parseHostEntry(entry);
  } catch (error) {
    context.addIssue({ code: 'custom', message: (error as Error).message, continue: false });
  }
});

export const urlGlob = text.refine(
  (glob) => /^([/?#*]|\{\{|https?:\/\/)/i.test(glob),
  'Start the path with "/", as in /orders/*.',
);

export const requestPatternShape = {
  method: httpMethod.optional(),
  host: hostEntry.optional(),
  path: urlGlob,
  body: z.record(z.string(), z.json()).optional(),
};

/** A pattern on one line: "POST /api/baskets/*" or just the path. */
export const requestLine = z
  .string()
  .regex(
    /^\s*(\S+\s+)?\S+\s*$/,
    'Write one method and one path, as in "POST /api/orders". List each request by itself.',
  )
  .transform((line): unknown => {
    const [path, method] = line.trim().split(/\s+/).reverse();
    return { method, path };
  });

export type RequestPattern = z.output<z.ZodObject<typeof requestPatternShape>>;

export interface SentRequest {
  method: string;
  url: string;
  /** JSON or form fields. Held in memory only. */
  body?: unknown;
}

export function matchesRequest({ method, host, path, body }: RequestPattern, request: SentRequest): boolean {
  return (
    (!method || method === request.method) &&
    matchUrl(path, request.url) !== undefined &&
    (!host || hostMatcher([host])(hostOf(request.url))) &&
    (!body || containsSubset(request.body, body))
  );
}
