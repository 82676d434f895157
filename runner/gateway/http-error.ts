import * as z from 'zod';

const STATUSES = {
  invalid_request_error: 400,
  authentication_error: 401,
  // Not 429, which the SDK would retry.
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  request_too_large: 413,
  rate_limit_error: 429,
  api_error: 502,
} as const;

/** An error that is returned to the HTTP caller. Its message never holds a credential. */
export class HttpError extends Error {
  readonly type: keyof typeof STATUSES;
  readonly status: (typeof STATUSES)[keyof typeof STATUSES];

  constructor(type: keyof typeof STATUSES, message: string) {
    super(message);
    this.type = type;
    this.status = STATUSES[type];
  }
}

/** Enough to show the first few problems of a request. */
const MAX_PROBLEM_LENGTH = 500;

export function parseBody<Value>(text: string, schema: z.ZodType<Value>, next: string): Value {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    throw new HttpError('invalid_request_error', `The body is not JSON. ${next}`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const problems = z.prettifyError(result.error).slice(0, MAX_PROBLEM_LENGTH);
  throw new HttpError('invalid_request_error', `${problems}\n${next}`);
}
