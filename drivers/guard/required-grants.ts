import type { Grant } from '../../manifests/environment.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';

/** A grant that an action may need, and why. */
export interface RequiredGrant {
  grant: Grant;
  /** The id of the rule that says so. */
  rule: string;
  /** Completes "because …", such as: it submits card fields. */
  reason: string;
}

export interface OutgoingRequest extends SentRequest {
  /** `navigation` is a link or a form, `call` is fetch, XHR or a beacon, and `message` is a WebSocket's frame. */
  kind: 'navigation' | 'call' | 'resource' | 'message';
  /** With their names in lower case. */
  headers?: Record<string, string>;
}

/** Several rules may ask for one grant. The first of them speaks for it. */
export const oncePerGrant = (needs: readonly RequiredGrant[]): RequiredGrant[] =>
  needs.filter((need, index) => needs.findIndex(({ grant }) => grant === need.grant) === index);
