import type { Activity } from '../../activity.ts';
import { errorInReply, MAX_BODY_BYTES, parseReply } from '../../requests/body.ts';
import { hasWriteMethod } from '../../requests/operation.ts';
import type { RequestRecord } from '../../requests/record.ts';
import type { HostFilter } from './host-filter.ts';
import { isProxyFailure } from './proxy.ts';
import { isStubbedFailure } from './stub-replies.ts';

const NETWORK_ERROR =
  /ERR_(CONNECTION|TUNNEL|EMPTY_RESPONSE|TIMED_OUT|SSL|CERT|NAME|ADDRESS|INTERNET|NETWORK|HTTP2|SOCKET|INCOMPLETE_CHUNKED|CONTENT_LENGTH)/;

/** Writes on a request's record how it ended, and tells the app's failures from Greenroom's own doing. */
export class RequestResults {
  readonly #activity: Activity;
  readonly #hostFilter: HostFilter;

  constructor(activity: Activity, hostFilter: HostFilter) {
    this.#activity = activity;
    this.#hostFilter = hostFilter;
  }

  setStatus(record: RequestRecord, status: number): void {
    if (isProxyFailure(status)) {
      record.failure = this.#hostFilter.allows(record.url) ? 'network' : 'withheld';
      return;
    }
    // Whether an asset is sent or only confirmed depends on which goal came first, and the page cannot tell.
    const isConfirmed = status === 304 && (record.kind === 'code' || record.kind === 'media');
    Object.assign(record, { status: isConfirmed ? 200 : status, answeredAt: Date.now(), failure: undefined });
    if (status >= 400 && !record.isStubbed && !record.url.endsWith('/favicon.ico'))
      this.#activity.addFinding(
        'http_error',
        `${record.method} ${record.url} answered ${status}`,
        record.party !== 'app',
      );
  }

  /** `hiddenStatus` is an error status that the browser did not show to the page. */
  setFailure(record: RequestRecord, error: string, hiddenStatus: number | undefined): void {
    if (isStubbedFailure(error)) Object.assign(record, { isStubbed: true, failure: 'network' });
    const isNetwork = NETWORK_ERROR.test(error);
    if (record.status === undefined && hiddenStatus) this.setStatus(record, hiddenStatus);
    // The connection broke part of the way through the reply.
    if (record.status !== undefined && isNetwork) Object.assign(record, { failure: 'network', error });
    if (record.status !== undefined || record.failure) return;
    const isOurs = error.includes('BLOCKED_BY_CLIENT') || !this.#hostFilter.allows(record.url);
    record.failure = isOurs ? 'withheld' : isNetwork ? 'network' : 'aborted';
    record.error = this.#hostFilter.connectionErrorFor(record.url) ?? error;
    if (!isOurs && error !== 'net::ERR_ABORTED')
      this.#activity.addFinding('request_failed', `${record.method} ${record.url}: ${error}`, record.party !== 'app');
    if (error.includes('PROXY_CONNECTION_FAILED'))
      this.#activity.stop({
        code: 'browser_error',
        message: "Greenroom's proxy stopped, so the browser can reach nothing.",
      });
  }
}

export function setReply(record: RequestRecord, text: string, contentType: string): void {
  const reply = parseReply(text, contentType);
  record.replyError = errorInReply(reply, record);
  if ((record.status ?? 0) >= 400 || record.replyError) record.replyText = text.slice(0, MAX_BODY_BYTES);
  if (text.length <= MAX_BODY_BYTES) Object.assign(record, { reply, isReplyRead: true });
}

/** Whether a reply with these headers comes from a bot check, or from a gateway that asks for a password. */
export function isFromProtection(record: RequestRecord, headers: Record<string, string>): boolean {
  const asksForPassword = record.status === 401 && /^basic\b/i.test(headers['www-authenticate'] ?? '');
  const isBotCheck = headers['cf-mitigated'] ?? headers['x-vercel-mitigated'] ?? headers['x-amzn-waf-action'];
  return Boolean(isBotCheck) || (asksForPassword && (!hasWriteMethod(record) || record.kind === 'navigation'));
}
