import type { Grant } from '../../manifests/environment.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';

/** A grant that an action may need, and why. */
export interface RequiredGrant {
  grant: Grant;
  /** Completes "because …", such as: it submits card fields. */
  reason: string;
}

export interface OutgoingRequest extends SentRequest {
  /** `navigation` is a link or a form, and `call` is fetch, XHR or a beacon. */
  kind: 'navigation' | 'call' | 'resource';
}

export type Reasons = Partial<Record<Grant, string>>;

export function requiredGrants(reasons: Reasons): RequiredGrant[] {
  return Object.entries(reasons).flatMap(([grant, reason]) => (reason ? [{ grant: grant as Grant, reason }] : []));
}
