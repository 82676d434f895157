// Reads what the record of a request needs from Playwright's own objects.

import type { Frame, Request } from 'playwright';
import { MAX_BODY_BYTES, parseReply } from '../../requests/body.ts';
import type { RequestRecord } from '../../requests/record.ts';

const KINDS: Record<string, RequestRecord['kind']> = {
  ...{ fetch: 'call', xhr: 'call', ping: 'beacon', cspviolationreport: 'beacon' },
  ...{ eventsource: 'stream', media: 'stream', script: 'code', stylesheet: 'code' },
};
const CREDENTIAL_HEADER = /^(authorization|api-?key|x-.*(auth|token|key|session).*)$/;

export function kindOf(request: Request): RequestRecord['kind'] {
  if (!request.isNavigationRequest()) return KINDS[request.resourceType()] ?? 'media';
  return innerFrameUrlOf(request) === undefined ? 'navigation' : 'frame';
}

export function credentialHeaders(headers: Record<string, string>): [string, string][] {
  return Object.entries(headers).filter(([name]) => CREDENTIAL_HEADER.test(name));
}

export async function smallReplyOf(request: Request): Promise<string | undefined> {
  return (await request.sizes()).responseBodySize <= MAX_BODY_BYTES ? (await request.response())?.text() : undefined;
}

export async function readReply(record: RequestRecord, request: Request): Promise<void> {
  record.readReply = undefined;
  const [text] = await Promise.allSettled([smallReplyOf(request)]);
  if (text.status === 'fulfilled' && text.value !== undefined && text.value.length <= MAX_BODY_BYTES)
    Object.assign(record, { reply: parseReply(text.value), isReplyRead: true });
}

export function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    // The first request of a new tab is sent before the tab has a frame.
    return undefined;
  }
}

/** The address of the frame that sent a request. Undefined for the top page. */
export function innerFrameUrlOf(request: Request): string | undefined {
  const frame = frameOf(request);
  return frame?.parentFrame() ? frame.url().replace(/^about:.*/, '') : undefined;
}
