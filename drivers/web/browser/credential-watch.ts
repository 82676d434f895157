import type { BrowserContext, CDPSession, Cookie } from 'playwright';
import type { Redactor } from '../../../evidence/redaction.ts';
import { IssuedCredentials } from '../../data/issued-credentials.ts';
import { parseReply } from '../../requests/body.ts';
import type { InterceptedReply } from '../network/interception.ts';
import type { WebIdentity } from './identity.ts';

/** Learns a session's credentials from events that the browser sends anyway, so no request waits for it. */
export class CredentialWatch {
  /** As they were last read. */
  cookies: Cookie[] = [];
  readonly #issued: IssuedCredentials;
  readonly #context: BrowserContext;

  constructor(context: BrowserContext, redactor: Redactor, identity: WebIdentity = {}) {
    const issued = new IssuedCredentials(redactor);
    this.#issued = issued;
    this.#context = context;
    context.on('request', (request) => {
      issued.fromHeaders(request.headers());
      if (request.isNavigationRequest()) issued.fromAddress(request.url());
    });
    context.on('response', (response) => issued.fromHeaders(response.headers()));

    for (const cookie of identity.cookies ?? []) issued.fromCookie(cookie);
    for (const { localStorage = [], ...databases } of identity.origins ?? []) {
      for (const { name, value } of localStorage) issued.fromStorage(name, value);
      issued.fromData(databases);
    }
    for (const [name, value] of Object.values(identity.sessionStorage ?? {}).flatMap(Object.entries))
      issued.fromStorage(name, value);
  }

  /** Playwright leaves cookies out of the headers that it reports, and does not report storage. */
  async watchTab(cdp: CDPSession): Promise<void> {
    const issued = this.#issued;
    cdp.on('Network.responseReceivedExtraInfo', ({ headers }) => issued.fromHeaders(headers));
    cdp.on('Network.requestWillBeSentExtraInfo', ({ headers }) => issued.fromHeaders(headers));
    cdp.on('DOMStorage.domStorageItemAdded', ({ key, newValue }) => issued.fromStorage(key, newValue));
    cdp.on('DOMStorage.domStorageItemUpdated', ({ key, newValue }) => issued.fromStorage(key, newValue));
    await cdp.send('DOMStorage.enable');
  }

  noteReply({ text, contentType }: InterceptedReply): void {
    if (text) this.#issued.fromData(parseReply(text, contentType));
  }

  /** No event tells of a cookie that a script, a worker or another process's frame has set. */
  async readCookies(): Promise<void> {
    // A browser that has gone is reported by whatever is asked of it next.
    this.cookies = await this.#context.cookies().catch(() => this.cookies);
    for (const cookie of this.cookies) this.#issued.fromCookie(cookie);
  }
}
