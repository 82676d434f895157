import { isAnswered, isWrite, type RequestRecord } from '../drivers/activity.ts';
import type { Cause } from '../evidence/causes.ts';

/** Whether a `request` oracle asks for exactly this reply. */
export type IsExpected = (request: RequestRecord) => boolean;

type Exchange = Pick<RequestRecord, 'method' | 'url' | 'status' | 'failure' | 'error' | 'isFromProtection'>;

const PROTECTION_STATUSES = [401, 403, 407];

function named({ method, url }: Exchange): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${pathname}`;
}

export const hasCertificateError = ({ error = '' }: Exchange): boolean => /CERT|SSL/.test(error);

/** The cause, if the reply comes from the network or a gateway and so says nothing about the app. */
export function environmentCause(request: Exchange): Cause | undefined {
  const { status = 0, failure, error, isFromProtection } = request;
  if (failure === 'network') {
    const hint = hasCertificateError(request) ? ' If its certificate comes from a private CA, set "caFile".' : '';
    return { code: 'app_unreachable', message: `${named(request)} got no answer${error ? ` (${error})` : ''}.${hint}` };
  }
  const message = `${named(request)} was answered ${status}`;
  if (isFromProtection) return { code: 'protection_wall', message: `${message} by a bot check in front of the app.` };
  if (status === 429) return { code: 'rate_limited', message: `${message}.` };
  return status >= 502 && status <= 504 ? { code: 'app_unreachable', message: `${message}.` } : undefined;
}

function firstOf(
  requests: readonly RequestRecord[],
  causeOf: (request: RequestRecord) => Cause | undefined,
): Cause | undefined {
  for (const request of requests) {
    const cause = causeOf(request);
    if (cause) return cause;
  }
  return undefined;
}

/** Leaves out a request that the app sent again with success, as after refreshing a token. */
function withoutRetried(requests: readonly RequestRecord[]): RequestRecord[] {
  const succeeded = new Set<string>();
  return requests
    .toReversed()
    .filter((request) => {
      const key = `${request.step} ${request.method} ${request.url}`;
      if (request.status !== undefined && request.status < 400 && !request.failure) succeeded.add(key);
      return !succeeded.has(key);
    })
    .reverse();
}

/** A server error that a step caused, or a page that did not load. Either ends the walk at once. */
export function fatalReply(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  return firstOf(requests, (request) => {
    const { kind, origin, step, status = 0 } = request;
    if ((status < 400 && request.failure !== 'network' && !request.isFromProtection) || isExpected(request))
      return undefined;
    const trouble = environmentCause(request);
    if (kind === 'navigation' && trouble) return trouble;
    if (kind === 'navigation' && step === 0 && PROTECTION_STATUSES.includes(status)) {
      return { code: 'protection_wall', message: `${named(request)} was answered ${status} before the walk began.` };
    }
    const isOurs =
      kind === 'navigation' ||
      ((kind === 'call' || kind === 'frame') &&
        (origin === 'action' || (origin === 'load' && step > 0 && isWrite(request))));
    return isOurs && status >= 500 && !trouble
      ? { code: 'server_error', message: `${named(request)} was answered ${status}.` }
      : undefined;
  });
}

/** The writes that actions sent. A beacon has no reply that the app could act on. */
export function actionWrites(requests: readonly RequestRecord[]): RequestRecord[] {
  return requests.filter(
    (request) =>
      request.origin === 'action' && isWrite(request) && request.kind !== 'beacon' && request.failure !== 'withheld',
  );
}

/** Why a write cannot be taken to have gone through. It prevents a pass, whatever the page says. */
export function failedWrite(
  requests: readonly RequestRecord[],
  lastAction: number,
  isExpected: IsExpected,
): Cause | undefined {
  const writes = withoutRetried(actionWrites(requests)).filter((request) => !isExpected(request));
  // The page that an action opens may be the one that commits. A 4xx there is often only a check for a session.
  const onArrival = withoutRetried(
    requests.filter(
      (request) => request.origin === 'load' && request.step > 0 && request.kind === 'call' && isWrite(request),
    ),
  );
  return (
    firstOf([...writes, ...onArrival.filter((request) => !isExpected(request))], environmentCause) ??
    firstOf(writes, (request) => {
      const { status = 0, failure, step } = request;
      if (step < lastAction || (status < 400 && failure !== 'aborted')) return undefined;
      return {
        code: 'write_rejected',
        message: `${named(request)} was ${failure ? 'aborted' : `answered ${status}`}.`,
      };
    })
  );
}

export const openWrite = (requests: readonly RequestRecord[]): RequestRecord | undefined =>
  actionWrites(requests).find((request) => !isAnswered(request));

export function unansweredWrite(requests: readonly RequestRecord[]): Cause | undefined {
  const open = openWrite(requests);
  return open && { code: 'write_unanswered', message: `${named(open)} was never answered.` };
}

/** A failure of the network or a gateway, which could be why a goal was not reached. */
export function environmentTrouble(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  const needed = withoutRetried(requests).filter(
    (request) => ['call', 'code', 'frame'].includes(request.kind) && !isExpected(request),
  );
  return firstOf(needed, environmentCause);
}
