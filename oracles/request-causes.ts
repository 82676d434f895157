import {
  describeRequest,
  isAccepted,
  isAppWrite,
  isOpen,
  type RequestRecord,
  rejectionOf,
} from '../drivers/requests/record.ts';
import type { Cause } from '../evidence/causes.ts';

/** Whether a `request` oracle asks for exactly this reply. */
export type IsExpected = (request: RequestRecord) => boolean;

type Exchange = Pick<RequestRecord, 'method' | 'url' | 'status' | 'failure' | 'error' | 'isFromProtection'>;

const PROTECTION_STATUSES = [401, 403, 407];
/** A call that asks whether there is a session. The second list also names ways to sign in, which an action sends. */
const SESSION_CHECK = /(refresh|renew|whoami|introspect|\bme\b|(check|verify|validate).?(session|token|auth))/i;
const SESSION_ROUTE = /\b(sessions?|auth|token|current.?user|userinfo)\/? \S*$/i;

export const hasCertificateError = ({ error = '' }: Exchange): boolean => /CERT|SSL/.test(error);

/** The cause, if the reply comes from the network, a gateway or a CDN and so says nothing about the app. */
export function environmentCause(request: Exchange): Cause | undefined {
  const { status = 0, failure, error, isFromProtection } = request;
  if (failure === 'network') {
    const hint = hasCertificateError(request) ? ' If its certificate comes from a private CA, set "caFile".' : '';
    return {
      code: 'app_unreachable',
      message: `${describeRequest(request)} got no answer${error ? ` (${error})` : ''}.${hint}`,
    };
  }
  if (status < 400 && !isFromProtection) return undefined;
  const message = `${describeRequest(request)} was answered ${status}`;
  if (isFromProtection) return { code: 'protection_wall', message: `${message} by a bot check in front of the app.` };
  if (status === 429) return { code: 'rate_limited', message: `${message}.` };
  const isFromGateway = (status >= 502 && status <= 504) || (status >= 520 && status <= 530);
  return isFromGateway ? { code: 'app_unreachable', message: `${message}.` } : undefined;
}

/** The requests that were not accepted, less those that an oracle asks for or whose operation later succeeded. */
function unresolved(requests: readonly RequestRecord[], isExpected: IsExpected): RequestRecord[] {
  const lastSuccess = new Map<string, RequestRecord>();
  // A success on another record does not make up for a failure, so the ids in the path count too.
  const keyOf = ({ operation, url }: RequestRecord): string => `${operation.key} ${new URL(url).pathname}`;
  for (const request of requests) if (isAccepted(request)) lastSuccess.set(keyOf(request), request);
  return requests.filter((request) => {
    if (isAccepted(request) || request.failure === 'withheld' || (request.status === undefined && isOpen(request)))
      return false;
    const success = lastSuccess.get(keyOf(request));
    // A call that was sent before this one had been answered is its sibling, and not a retry.
    const isRetried =
      success && success.startedAt >= (request.status === undefined ? request.startedAt : (request.answeredAt ?? 0));
    return !isRetried && !isExpected(request);
  });
}

/** A page that did not load, or was answered by something in front of the app. The walk cannot go on. */
export function failedNavigation(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  for (const request of requests) {
    const { kind, step, status = 0, party } = request;
    if (kind !== 'navigation' || isExpected(request)) continue;
    const cause = environmentCause(request);
    if (cause) return cause;
    const message = `${describeRequest(request)} was answered ${status}`;
    if (step === 0 && PROTECTION_STATUSES.includes(status))
      return { code: 'protection_wall', message: `${message} before the walk began.` };
    if (status >= 500)
      return { code: party === 'third_party' ? 'app_unreachable' : 'server_error', message: `${message}.` };
  }
  return undefined;
}

/** A 5xx on one of the app's own requests that no retry has made good. */
export function serverError(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  const isError = ({ status = 0, party, url }: RequestRecord): boolean =>
    status >= 500 && party === 'app' && !url.endsWith('/favicon.ico');
  const errors = requests.some(isError) ? unresolved(requests, isExpected).filter(isError) : [];
  const request = errors.find((error) => !environmentCause(error)) ?? errors[0];
  return (
    request &&
    (environmentCause(request) ?? {
      code: 'server_error',
      message: `${describeRequest(request)} was answered ${request.status}.`,
      step: request.step,
    })
  );
}

function isSessionCheck({ status, origin, operation }: RequestRecord): boolean {
  const route = operation.key.replace(/^\S+ [^/]*/, '');
  return (
    (status === 401 || status === 403) &&
    (SESSION_CHECK.test(route) || (origin !== 'action' && SESSION_ROUTE.test(route)))
  );
}

/** A write that did not go through. It prevents a pass, whichever step sent it and whatever the page says. */
export function failedWrite(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  const failed = unresolved(requests.filter(isAppWrite), isExpected).filter(
    // Leaving a page cuts off its polls and heartbeats.
    (write) =>
      !isSessionCheck(write) &&
      !(write.status === undefined && (write.isLongPoll || (write.failure === 'aborted' && write.origin !== 'action'))),
  );
  const [write] = failed;
  if (!write) return undefined;
  const by = write.control ? ` It was sent by ${write.control} in step ${write.step}.` : '';
  const message = `${describeRequest(write)} was ${rejectionOf(write) ?? 'aborted'}.${by}`;
  return failed.map(environmentCause).find(Boolean) ?? { code: 'write_rejected', message, step: write.step };
}

/** A write whose reply has not come to its end. */
const openWrite = (requests: readonly RequestRecord[]): RequestRecord | undefined =>
  requests.find((request) => isAppWrite(request) && isOpen(request) && !request.isLongPoll);

export function unansweredWrite(requests: readonly RequestRecord[]): Cause | undefined {
  const open = openWrite(requests);
  const what = open?.status === undefined ? 'was never answered' : 'got a reply that never ended';
  return open && { code: 'write_unanswered', message: `${describeRequest(open)} ${what}.`, step: open.step };
}

/** A failure of the network or of a third party, which could be why a goal was not reached. */
export function environmentTrouble(requests: readonly RequestRecord[], isExpected: IsExpected): Cause | undefined {
  const needed = unresolved(requests, isExpected).filter(
    ({ kind, party }) => ['call', 'code', 'frame'].includes(kind) && party !== 'telemetry',
  );
  const outage = needed.find(({ party, status = 0 }) => party === 'third_party' && status >= 500);
  return (
    needed.map(environmentCause).find(Boolean) ??
    (outage && {
      code: 'app_unreachable',
      message: `${describeRequest(outage)}, a third party, answered ${outage.status}.`,
    })
  );
}

/** The app's own writes that actions sent. */
export const actionWrites = (requests: readonly RequestRecord[]): RequestRecord[] =>
  requests.filter((request) => request.origin === 'action' && isAppWrite(request));
