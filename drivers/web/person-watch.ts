// Reports what a person does in a headed session. Reports come from the browser itself, or from an isolated world.

import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { BrowserContext, CDPSession, Frame, Page } from 'playwright';
import { TAB_CLOSE_MS } from '../../manifests/timeouts.ts';
import type { PersonEvent, PersonOptions, PersonWatch } from '../guard/person-input.ts';
import { type TabHistory, watchNavigation } from './browser/person-navigation.ts';
import {
  type BarState,
  FILES,
  REPLACE_TYPED,
  type RecorderReport,
  type RecorderSettings,
  SET_BAR,
  WORLD,
} from './page/recorder/protocol.ts';
import type { Session } from './session.ts';

/** A tab or a frame may go at any moment, and its calls with it. */
const unlessGone = (work: Promise<unknown>): void => void Promise.allSettled([work]);

class BrowserPersonWatch implements PersonWatch {
  readonly #session: Session;
  readonly #context: BrowserContext;
  readonly #options: PersonOptions;
  readonly #onDialogClosed: () => void;
  readonly #source = readFileSync(createRequire(import.meta.url).resolve('#recorder-script'), 'utf8');
  readonly #channel = randomUUID();
  /** The isolated worlds that are listening. */
  readonly #worlds = new Map<CDPSession, Set<number>>();
  readonly #histories = new Map<Page, TabHistory>();
  readonly #sessions = new WeakMap<Frame, CDPSession>();
  /** The world of the field that was last typed into. */
  #typedIn: { cdp: CDPSession; contextId: number } | undefined;
  /** Undefined until the recording starts. */
  #bar: BarState | undefined;
  /** Later events wait here while the paths of an upload are looked up. */
  #waiting: Promise<unknown> | undefined;

  constructor(session: Session, options: PersonOptions, onDialogClosed: () => void) {
    this.#session = session;
    this.#context = session.tabs.active.page.context();
    this.#options = options;
    this.#onDialogClosed = onDialogClosed;
  }

  async start(): Promise<void> {
    await this.#context.addInitScript(this.#script('app'));
    this.#context.on('page', (page) => unlessGone(this.#watchTab(page)));
    await Promise.all(this.#context.pages().map((page) => this.#watchTab(page)));
  }

  show(status: string): void {
    this.#setBar({ status });
  }

  async replaceTyped(part: string, text: string): Promise<boolean> {
    const { cdp, contextId } = this.#typedIn ?? {};
    const expression = `${REPLACE_TYPED}(${JSON.stringify(part)}, ${JSON.stringify(text)})`;
    const [reply] = await Promise.allSettled([cdp?.send('Runtime.evaluate', { expression, contextId })]);
    return reply.status === 'fulfilled' && reply.value?.result.value === true;
  }

  async undoNavigation(): Promise<void> {
    const { page } = this.#session.tabs.active;
    this.#histories.get(page)?.noteScripted();
    await this.#session.calls.bounded(() => page.goBack({ waitUntil: 'commit', timeout: 0 }));
  }

  #script(world: RecorderSettings['world']): string {
    const { lists, refused } = this.#options;
    const settings = { ...this.#session.pageSettings, world, channel: this.#channel, lists, refused };
    return `((greenroomSettings) => {${this.#source}})(${JSON.stringify(settings)})`;
  }

  #report(event: PersonEvent): void {
    if (!this.#bar || this.#session.ended.aborted) return;
    if (this.#waiting) unlessGone(this.#waiting.then(() => this.#options.onEvent(event)));
    else this.#options.onEvent(event);
  }

  #setBar(change: Partial<BarState>): void {
    this.#bar = { status: '', isPointing: false, isAtTop: false, ...this.#bar, ...change };
    for (const [cdp, worlds] of this.#worlds) for (const id of worlds) this.#sendBar(cdp, id);
  }

  #sendBar(cdp: CDPSession, contextId: number): void {
    const expression = `${SET_BAR}(${JSON.stringify(this.#bar)})`;
    if (this.#bar)
      cdp.send('Runtime.evaluate', { expression, contextId }).catch(() => this.#worlds.get(cdp)?.delete(contextId));
  }

  async #watchTab(page: Page): Promise<void> {
    if (this.#bar && page.url().startsWith('chrome:')) {
      this.#report({ kind: 'remark', text: 'A trail cannot open a tab of its own, so that one was closed.' });
      return page.close();
    }
    page.on('close', () => this.#onClose(page));
    // A frame of another site runs in a process of its own. For any other frame, there is no session to open.
    const watchFrame = async (frame: Frame): Promise<void> =>
      frame.parentFrame() ? this.#listen(await this.#context.newCDPSession(frame), page, frame) : undefined;
    page.on('framenavigated', (frame) => unlessGone(watchFrame(frame)));
    for (const frame of page.frames()) unlessGone(watchFrame(frame));
    const cdp = await this.#context.newCDPSession(page);
    this.#watchDialogs(cdp);
    await this.#listen(cdp, page, page.mainFrame());
    this.#histories.set(
      page,
      await watchNavigation(cdp, this.#session.requestPolicy.activity, (event) => this.#report(event)),
    );
  }

  async #listen(cdp: CDPSession, page: Page, frame: Frame): Promise<void> {
    // The frame keeps its session from one page to the next, unless it has changed its process.
    const known = this.#sessions.get(frame);
    if (known && (await Promise.allSettled([known.send('Page.enable')]))[0].status === 'fulfilled') return cdp.detach();
    this.#sessions.set(frame, cdp);
    this.#worlds.set(cdp, new Set());
    cdp.on('Runtime.bindingCalled', ({ payload, executionContextId }) =>
      this.#onReport(JSON.parse(payload) as RecorderReport, page, cdp, executionContextId),
    );
    await Promise.all([
      cdp.send('Page.enable'),
      cdp.send('Runtime.enable'),
      cdp.send('Runtime.addBinding', { name: WORLD, executionContextName: WORLD }),
      cdp.send('Page.addScriptToEvaluateOnNewDocument', {
        source: this.#script('isolated'),
        worldName: WORLD,
        runImmediately: true,
      }),
    ]);
  }

  #onReport(report: RecorderReport, page: Page, cdp: CDPSession, world: number): void {
    const { tabs } = this.#session;
    if (report.kind === 'ready') {
      this.#worlds.get(cdp)?.add(world);
      return void this.#sendBar(cdp, world);
    }
    if (report.kind === 'scripted') return void this.#histories.get(page)?.noteScripted();
    if (!this.#bar) return;
    if (report.kind === 'button')
      return void this.#setBar(
        report.name === 'move' ? { isAtTop: !this.#bar.isAtTop } : { isPointing: !this.#bar.isPointing },
      );
    const tab = tabs.all.find((each) => each.page === page);
    if (tab) tabs.activate(tab);
    if (report.kind === 'value') this.#typedIn = { cdp, contextId: world };
    if (report.kind === 'pointed') this.#setBar({ isPointing: false });
    if (report.kind !== 'files') return void this.#report(report);
    const paths = report.paths.map((name, index) => pathOf(cdp, world, index).catch(() => name));
    const waiting = Promise.all([Promise.all(paths), this.#waiting]).then(([found]) => {
      if (this.#waiting === waiting) this.#waiting = undefined;
      this.#options.onEvent({ ...report, paths: found });
    });
    this.#waiting = waiting;
  }

  /** The browser shows a confirm or a prompt itself, and says how it was answered. */
  #watchDialogs(cdp: CDPSession): void {
    let open: { type: string; message: string } | undefined;
    cdp.on('Page.javascriptDialogOpening', (dialog) => {
      open = dialog;
      // An alert is accepted at once, as in any walk, so the person has no time to read it.
      if (dialog.type === 'alert') this.#report({ kind: 'remark', text: `The page says: ${dialog.message}` });
    });
    cdp.on('Page.javascriptDialogClosed', ({ result, userInput }) => {
      if (!this.#bar || !open || !['confirm', 'prompt'].includes(open.type)) return;
      this.#onDialogClosed();
      const answer = open.type === 'prompt' ? userInput : undefined;
      this.#report({ kind: 'dialog', message: open.message, isAccepted: result, answer });
    });
  }

  /** A trail closes a tab by going back past its first page. A window closes its tabs one after another. */
  #onClose(page: Page): void {
    const { depth = 0, isScripted = true } = this.#histories.get(page) ?? {};
    this.#histories.delete(page);
    if (this.#context.pages().length === 0) return void this.#report({ kind: 'finish', isClosed: true });
    setTimeout(() => {
      if (isScripted || this.#context.pages().length === 0) return;
      for (let moves = 0; moves <= depth; moves++) this.#report({ kind: 'back' });
    }, TAB_CLOSE_MS).unref();
  }
}

async function pathOf(cdp: CDPSession, contextId: number, index: number): Promise<string> {
  const { result } = await cdp.send('Runtime.evaluate', { expression: `${FILES}[${index}]`, contextId });
  return (await cdp.send('DOM.getFileInfo', { objectId: result.objectId ?? '' })).path;
}

export async function watchPerson(
  session: Session,
  options: PersonOptions,
  onDialogClosed: () => void,
): Promise<PersonWatch> {
  const watch = new BrowserPersonWatch(session, options, onDialogClosed);
  await session.calls.bounded(() => watch.start());
  return watch;
}
