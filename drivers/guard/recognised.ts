import type { Grant } from '../../manifests/environment.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';

/** An action that may commit something, and what gave it away. */
export interface Recognised {
  grant: Grant;
  /** Completes "because …", such as: it submits card fields. */
  reason: string;
}

/** A request that is about to leave. */
export interface OutgoingRequest extends SentRequest {
  /** `navigation` is a link or a form, and `call` is fetch, XHR or a beacon. */
  kind: 'navigation' | 'call' | 'resource';
}

export type Reasons = Partial<Record<Grant, string>>;

/** The grants that have a reason, in the order given. */
export function recognisedFrom(reasons: Reasons): Recognised[] {
  return Object.entries(reasons).flatMap(([grant, reason]) => (reason ? [{ grant: grant as Grant, reason }] : []));
}
