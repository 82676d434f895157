import { randomUUID } from 'node:crypto';
import { STATUS_CODES } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import type { CDPSession } from 'playwright';
import type { SentRequest } from '../../../manifests/request-pattern.ts';
import type { Stub } from '../../../manifests/stubs.ts';
import { operationOf } from '../../requests/operation.ts';
import type { Stubs } from '../../stubs.ts';
import type { HostFilter } from './host-filter.ts';

// Playwright's report of a request cannot be paired with interception's for certain, so the reply carries the mark.
const MARK = { name: 'x-greenroom-stub', value: randomUUID() };
/** Behind Greenroom's proxy, no real request fails in this way. */
const ABORT = { reason: 'AccessDenied', error: 'net::ERR_ACCESS_DENIED' } as const;

export const isStubbedReply = (headers: Record<string, string>): boolean => headers[MARK.name] === MARK.value;
export const isStubbedFailure = (error: string): boolean => error.startsWith(ABORT.error);

/** A request that a stub matches. It counts against the stub's `times` only once `take` has given the reply. */
export interface StubMatch {
  take(): Stub;
}

/** An unlisted or production host has no stubs: the attempt to reach it is what a walk must report. */
export function matchStub(
  stubs: Stubs,
  hostFilter: HostFilter,
  sent: SentRequest,
  headers: Record<string, string>,
): StubMatch | undefined {
  const isMuted = hostFilter.mutes(sent.url);
  if (!isMuted && !hostFilter.allows(sent.url)) return undefined;
  const preflightOf = sent.method === 'OPTIONS' ? headers['access-control-request-method'] : undefined;
  const isOperation = (name: string): boolean =>
    preflightOf !== undefined || (operationOf(sent, headers).name?.split(',') ?? []).includes(name);
  const stub = stubs.find({ ...sent, method: preflightOf ?? sent.method, isMuted, isOperation });
  if (!stub) return undefined;
  if (preflightOf === undefined)
    return { take: () => readableBy(headers.origin, stubs.use(stub, operationOf(sent, headers).isWrite)) };
  const allowed = {
    'access-control-allow-methods': preflightOf,
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    'access-control-max-age': '0',
  };
  return { take: () => readableBy(headers.origin, { path: stub.path, status: 204, headers: allowed }) };
}

/** A page on another origin can read the reply, as it could the server's. */
export function readableBy(origin: string | undefined, reply: Stub): Stub {
  const own = Object.entries(reply.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]);
  const cors = origin && {
    'access-control-allow-origin': origin,
    'access-control-allow-credentials': 'true',
    'access-control-expose-headers': own.map(([name]) => name).join(),
  };
  return { ...reply, headers: { ...cors, ...Object.fromEntries(own) } };
}

/** Answers a paused request. The server never sees it. */
export async function sendStubReply(session: CDPSession, requestId: string, reply: Stub): Promise<unknown> {
  const { status = 200, json, body = json === undefined ? '' : JSON.stringify(json), abort, delay: seconds } = reply;
  if (seconds) await delay(seconds * 1000, undefined, { ref: false });
  if (abort) return session.send('Fetch.failRequest', { requestId, errorReason: ABORT.reason });
  const type = json !== undefined ? 'application/json' : /^\s*</.test(body) ? 'text/html' : 'text/plain';
  const headers = { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store', ...reply.headers };
  return session.send('Fetch.fulfillRequest', {
    requestId,
    responseCode: status,
    // Chromium refuses a status that it has no phrase for.
    responsePhrase: STATUS_CODES[status] ?? 'Stubbed',
    responseHeaders: [...Object.entries(headers).map(([name, value]) => ({ name, value })), MARK],
    body: Buffer.from(body).toString('base64'),
  });
}
