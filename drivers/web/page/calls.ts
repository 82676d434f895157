// Counts what the page's scripts send, and tells the driver what it cannot see in a request itself.

import { intercept, report } from './natives.ts';

export const sent = {
  /** Calls and socket messages. */
  requests: 0,
  /** Those that are not GETs. */
  writes: 0,
  /** Calls that have not been answered. */
  open: 0,
  /** Those that were sent before the first action. */
  openSinceStartUp: 0,
};

interface Timing {
  isBeforeActions(): boolean;
  timingOfRequest(): { isBackground: boolean; ageMs: number | undefined };
}

const addressOf = (resource: unknown): string =>
  URL.parse(resource instanceof Request ? resource.url : String(resource), document.baseURI)?.href ?? '';

export function watchCalls({ isBeforeActions, timingOfRequest }: Timing): void {
  const note = (resource: unknown, method: unknown = 'GET'): void => {
    sent.requests++;
    if (!/^get$/i.test(String(method))) sent.writes++;
    const { isBackground, ageMs } = timingOfRequest();
    if (isBackground) report('background', addressOf(resource));
    if (ageMs !== undefined) report('delayed', { url: addressOf(resource), ageMs });
  };
  intercept(window, 'fetch', (args, proceed) => {
    const [resource, init] = args as [Partial<Request> | undefined, RequestInit | undefined];
    note(resource, init?.method ?? resource?.method);
    if (init?.keepalive || resource?.keepalive) report('keepAlive', addressOf(resource));
    const isStartUp = isBeforeActions();
    sent.open++;
    if (isStartUp) sent.openSinceStartUp++;
    return (proceed(args) as Promise<Response>).finally(() => {
      sent.open--;
      if (isStartUp) sent.openSinceStartUp--;
    });
  });
  if ('fetchLater' in window)
    intercept(window, 'fetchLater', (args, proceed) => {
      report('keepAlive', addressOf(args[0]));
      return proceed(args);
    });
  intercept(XMLHttpRequest.prototype, 'open', (args, proceed) => {
    note(args[1], args[0]);
    return proceed(args);
  });
  intercept(XMLHttpRequest.prototype, 'send', (args, proceed, self) => {
    sent.open++;
    (self as XMLHttpRequest).addEventListener('loadend', () => sent.open--, { once: true });
    return proceed(args);
  });
  intercept(WebSocket.prototype, 'send', (args, proceed) => {
    sent.requests++;
    sent.writes++;
    return proceed(args);
  });
}
