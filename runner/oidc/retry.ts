import { setTimeout as delay } from 'node:timers/promises';

/** A few seconds in all, so that a wrong address is reported soon. */
const BACKOFF_MS = [200, 1000, 3000];

/** A failure that the same call may not meet again. */
export class TransientError extends Error {}

export function errorFor({ status }: Response, message: string): Error {
  return status === 408 || status === 429 || status >= 500 ? new TransientError(message) : new Error(message);
}

export async function withRetries<Result>(call: () => Promise<Result>): Promise<Result> {
  for (const waitMs of BACKOFF_MS) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof TransientError)) throw error;
      await delay(waitMs);
    }
  }
  return call();
}
