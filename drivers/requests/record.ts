import type { Contained } from '../../evidence/handoff.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import type { SentRequest } from '../../manifests/request-pattern.ts';
import type { Operation } from './operation.ts';
import { isSameSite, type Party } from './party.ts';

/** The one record of a request: what it does, what set it off, and how it ended. It is held in memory only. */
export interface RequestRecord extends SentRequest {
  /** `call` is fetch or XHR. `frame` is a navigation of anything but the top page. */
  kind: 'navigation' | 'frame' | 'call' | 'beacon' | 'stream' | 'code' | 'media';
  operation: Operation;
  party: Party;
  step: number;
  /** Whose browser session sent it, as in `Activity.user`. */
  user: string;
  /** What sent it: that step's action, a page as it loaded, or a timer from before the action. */
  origin: 'action' | 'load' | 'background';
  /** The control that the step had used, such as `button "Save"`. */
  control?: string | undefined;
  /** For a request from a timer that an input set: when that was. */
  setOffAt?: number | undefined;
  /** The server holds it open on purpose, so it is not waited for. */
  isLongPoll?: boolean;
  startedAt: number;
  answeredAt?: number;
  /** When the last byte of the reply came, or the request failed. */
  endedAt?: number;
  status?: number;
  /** Set if it ended with no reply. `withheld` means that Greenroom dropped it. */
  failure?: 'aborted' | 'withheld' | 'network' | undefined;
  /** The browser's error code for the failure. */
  error?: string;
  /** The reply came from a password prompt or a bot check in front of the app. */
  isFromProtection?: boolean;
  /** One of the goal's stubs answers it, so the server never saw it. */
  isStubbed?: boolean;
  /** The stub is that of `challenge`, which the goal did not ask for. */
  isDiverted?: boolean;
  /** Where its redirects have led. */
  redirectedTo?: string;
  /** The JSON of the reply, if it has been read. */
  reply?: unknown;
  isReplyRead?: boolean;
  /** The body of a reply that is an error, for the trace. */
  replyText?: string;
  /** Reads the reply to a GET, which is done only for an oracle. The browser keeps it until the page is left. */
  readReply?: (() => Promise<void>) | undefined;
  /** The error that the reply carries despite its status. */
  replyError?: string | undefined;
}

/** A write that Greenroom dropped although no refusal ended the walk. */
export interface WithheldWrite {
  /** Such as "POST /api/notes". */
  what: string;
  /** It is neither telemetry nor a third party's own. */
  isApps: boolean;
  /** The cause of a walk whose outcome it leaves in doubt. */
  why: 'dry_run' | 'write_withheld';
  at: number;
}

/** A page whose only purpose is to sign in. Later steps of a sign-in, such as /login/2fa, are not. */
const SIGN_IN_PAGE = /(^|[/_.:=-])(log[_-]?(in|on)|sign[_-]?in|sessions?\/new)(\.\w+)?\/?$/i;
/** A write after which an app rightly asks the user to sign in. */
const LEADS_TO_SIGN_IN =
  /(log|sign).?(out|off|up)|regist|passw|reset|confirm|verif|activat|invit|install|(create|delete|close).{0,8}account|DELETE \S*\/(session|account|user|me)s?\b/i;

export const isSignInPage = (path: string): boolean => SIGN_IN_PAGE.test(path);

/** Whether the request is one of the app's own writes, and was let out. */
export const isAppWrite = ({ operation, party, failure, isStubbed }: RequestRecord): boolean =>
  operation.isWrite && party === 'app' && failure !== 'withheld' && !isStubbed;

export const isOpen = ({ endedAt }: RequestRecord): boolean => endedAt === undefined;

/** How the server rejected a request, as words that follow "was". Undefined if it did not. */
export function rejectionOf({
  status = 0,
  replyError,
  redirectedTo,
  operation,
  control,
}: RequestRecord): string | undefined {
  if (status >= 400) return `answered ${status}`;
  if (replyError) return `answered ${status} with ${replyError}`;
  const target = operation.isWrite && redirectedTo ? URL.parse(redirectedTo)?.pathname : undefined;
  const isSentToSignIn = target && isSignInPage(target) && !LEADS_TO_SIGN_IN.test(`${operation.key} ${control}`);
  return isSentToSignIn ? `redirected to the sign-in page ${target}` : undefined;
}

export const isAccepted = (request: RequestRecord): boolean =>
  request.status !== undefined && !request.failure && !request.isStubbed && rejectionOf(request) === undefined;

/** The hosts from which a page asks for the app's own data, as opposed to files, telemetry or a third party's service. */
export function ownApiHosts(
  requests: readonly RequestRecord[],
  contained: readonly Contained[],
  baseUrl: string,
): Set<string> {
  const calls = requests.filter(
    ({ kind, party, url }) => ['call', 'stream'].includes(kind) && party === 'app' && URL.canParse(url),
  );
  const sockets = contained.filter(({ channel, url = '' }) => channel === 'websocket' && isSameSite(url, baseUrl));
  return new Set([...calls.map(({ url }) => formatHost(hostOf(url))), ...sockets.map(({ host }) => host)]);
}

export function describeRequest({
  method,
  url,
  operation,
}: Pick<RequestRecord, 'method' | 'url'> & { operation?: Operation }): string {
  const { origin, pathname } = new URL(url);
  return `${method} ${origin}${pathname}${operation?.name ? ` (${operation.name})` : ''}`;
}
