import type { Browser, CDPSession } from 'playwright';

/** What a session runs in each shared worker, and how it answers what that script logs. */
export interface WorkerScript {
  source: string;
  /** The script logs a text and a function. That function is called with this answer, unless it is undefined. */
  answer(text: string): unknown;
}

interface WorkerEvent {
  method?: string;
  params?: { args?: { value?: unknown; objectId?: string }[] };
}

/** Playwright does not attach to shared workers, so they are reached through the browser's own protocol. */
export class SharedWorkers {
  /** Set by the session that has the browser. */
  script: WorkerScript | undefined;
  readonly #started = new Set<string>();
  readonly #cdp: CDPSession;
  #lastId = 0;

  private constructor(cdp: CDPSession) {
    this.#cdp = cdp;
    // A worker may end at any moment, and calls to it then fail.
    cdp.on('Target.targetCreated', ({ targetInfo }) => void Promise.allSettled([this.#attach(targetInfo.targetId)]));
    cdp.on('Target.receivedMessageFromTarget', ({ sessionId, message, targetId = '' }) => {
      const event: WorkerEvent = JSON.parse(message);
      const hasRestarted = event.method === 'Inspector.targetReloadedAfterCrash';
      void Promise.allSettled([hasRestarted ? this.#runScript(targetId, sessionId) : this.#answer(sessionId, event)]);
    });
  }

  static async watch(browser: Browser): Promise<SharedWorkers> {
    const cdp = await browser.newBrowserCDPSession();
    const workers = new SharedWorkers(cdp);
    await cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] });
    return workers;
  }

  /** Ends every worker, because one outlives its page. Says whether any has started since the last call. */
  async endAll(): Promise<boolean> {
    const ids = [...this.#started];
    this.#started.clear();
    // One that has ended by itself cannot be closed.
    await Promise.allSettled(ids.map((targetId) => this.#cdp.send('Target.closeTarget', { targetId })));
    return ids.length > 0;
  }

  async #attach(targetId: string): Promise<void> {
    const { sessionId } = await this.#cdp.send('Target.attachToTarget', { targetId, flatten: false });
    await this.#runScript(targetId, sessionId);
  }

  /** A worker that has ended and starts again keeps its target, and waits until it is told to run. */
  async #runScript(targetId: string, sessionId: string): Promise<void> {
    this.#started.add(targetId);
    await Promise.all([
      this.#send(sessionId, 'Runtime.enable', {}),
      this.#send(sessionId, 'Runtime.evaluate', { expression: this.script?.source ?? '' }),
      this.#send(sessionId, 'Runtime.runIfWaitingForDebugger', {}),
    ]);
  }

  async #answer(sessionId: string, { method, params }: WorkerEvent): Promise<void> {
    const [text, callback] = params?.args ?? [];
    const value = method === 'Runtime.consoleAPICalled' ? this.script?.answer(String(text?.value)) : undefined;
    if (value === undefined) return;
    await this.#send(sessionId, 'Runtime.callFunctionOn', {
      objectId: callback?.objectId,
      functionDeclaration: 'function (answer) { this(answer); }',
      arguments: [{ value }],
    });
  }

  #send(sessionId: string, method: string, params: object): Promise<unknown> {
    const message = JSON.stringify({ id: ++this.#lastId, method, params });
    return this.#cdp.send('Target.sendMessageToTarget', { sessionId, message });
  }
}
