import type { CDPSession } from 'playwright';
import type { HostFilter } from './host-filter.ts';

/**
 * What Chromium knows of a tab's traffic and Playwright does not pass on. A gateway's error page has no CORS headers,
 * so its status is kept from the page, and a speculative load is given up before it is a request.
 */
export async function watchNetwork(
  cdp: CDPSession,
  hostFilter: HostFilter,
  onErrorStatus: (url: string, status: number) => void,
): Promise<void> {
  const underWay = new Map<string, { url?: string; status?: number }>();
  // The address and the status come from two processes, in either order.
  const note = (id: string, part: { url: string } | { status: number }): void => {
    const request = { ...underWay.get(id), ...part };
    underWay.set(id, request);
    if (request.url && request.status) onErrorStatus(request.url, request.status);
  };
  cdp.on('Network.requestWillBeSent', ({ requestId, request }) => note(requestId, { url: request.url }));
  cdp.on('Network.responseReceivedExtraInfo', ({ requestId, statusCode }) => {
    if (statusCode >= 400) note(requestId, { status: statusCode });
  });
  cdp.on('Network.loadingFinished', ({ requestId }) => underWay.delete(requestId));
  cdp.on('Network.loadingFailed', ({ requestId }) => underWay.delete(requestId));
  cdp.on('Preload.prefetchStatusUpdated', ({ key }) => hostFilter.notice(key.url, 'speculation'));
  await Promise.all([
    cdp.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0, maxPostDataSize: 1 }),
    cdp.send('Preload.enable'),
  ]);
}
