import type { Response } from 'playwright';

const ASSET_TYPES = new Set(['script', 'stylesheet', 'font', 'image']);
/** A browser keeps these without being asked to. */
const PERMANENT_STATUSES = new Set([300, 301, 308, 410]);

function mayBeStored(status: number, headers: Record<string, string>): boolean {
  const { 'cache-control': control = '', etag, expires, 'last-modified': modified } = headers;
  if (/no-store/i.test(control)) return false;
  return (
    Boolean(etag ?? expires ?? modified) ||
    /(age|revalidate)="?0*[1-9]/i.test(control) ||
    PERMANENT_STATUSES.has(status)
  );
}

/**
 * Knows what a context's HTTP cache may hold. Only public scripts, styles, fonts and pictures may serve a later session,
 * because any other reply may belong to one user, or show data that has changed since.
 */
export class CachedReplies {
  /** Set if the cache holds such a reply, and no header can make the browser pass over it. */
  mustBeCleared = false;
  readonly #fromThisSession = new Set<string>();
  readonly #fromEarlierSessions = new Set<string>();

  note(response: Response, pageOrigin: string | undefined): void {
    const [request, status, headers] = [response.request(), response.status(), response.headers()];
    const url = new URL(request.url());
    if (request.method() !== 'GET' || !mayBeStored(status, headers)) return;
    const isAsset = ASSET_TYPES.has(request.resourceType());
    if (isAsset && (status === 200 || status === 304) && !/private/i.test(headers['cache-control'] ?? '')) return;
    // An asset is also kept in the page's process, and a header on a call to another origin would need that origin's leave.
    if (isAsset || (!request.isNavigationRequest() && url.origin !== pageOrigin)) this.mustBeCleared = true;
    else this.#fromThisSession.add(url.href.replace(/#.*/s, ''));
  }

  /** Says whether the caller must clear the cache. */
  beginSession(): boolean {
    const { mustBeCleared } = this;
    for (const url of this.#fromThisSession) this.#fromEarlierSessions.add(url);
    this.#fromThisSession.clear();
    if (mustBeCleared) this.#fromEarlierSessions.clear();
    this.mustBeCleared = false;
    return mustBeCleared;
  }

  /** A session's first request for what an earlier one left in the cache goes to the server, and replaces that. */
  headersFor(url: string): Record<string, string> {
    return this.#fromEarlierSessions.delete(url) ? { 'cache-control': 'no-cache' } : {};
  }
}
