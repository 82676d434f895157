import { setTimeout as delay } from 'node:timers/promises';
import type { Frame } from 'playwright';
import { WalkError } from '../../evidence/causes.ts';
import {
  AUDIT_TIMEOUT_MS,
  POLL_MS,
  QUICK_POLL_MS,
  SETTLE_TIMEOUT_MS,
  SNAPSHOT_REUSE_MS,
} from '../../manifests/timeouts.ts';
import type { Activity } from '../activity.ts';
import {
  type AccessibilityViolation,
  ActionError,
  type AppClient,
  type AppReply,
  type AppRequest,
  type Driver,
  type Identity,
  type Screenshot,
} from '../driver.ts';
import type { PersonOptions, PersonWatch } from '../guard/person-input.ts';
import { JPEG_QUALITY, maskAreas } from '../privacy.ts';
import type { NativeDialog, Screen, ScreenNode } from '../screen/screen.ts';
import { poll } from '../wait.ts';
import { audit } from './audit.ts';
import { captureIdentity } from './browser/identity.ts';
import { rectsOf } from './geometry.ts';
import { Gestures } from './gestures.ts';
import { requestApp } from './network/app-requests.ts';
import { unlessInterrupted } from './page-calls.ts';
import { PageInspector } from './page-inspector.ts';
import type { Session } from './session.ts';
import { SnapshotReader } from './snapshot-reader.ts';

/** How often a read is started again because the page navigated under it. A redirect chain in script is seldom longer. */
const MAX_REREADS = 20;
const AUDIT = { name: 'The accessibility audit', limitMs: AUDIT_TIMEOUT_MS };
const LEAVE_QUESTION: NativeDialog = { kind: 'leave', message: 'Leave this page?' };
const BLANK: Screen = { url: 'about:blank', title: '', root: { ref: 0, role: 'frame' } };

export class BrowserDriver extends Gestures implements Driver {
  readonly inspector: PageInspector;
  readonly #session: Session;
  readonly #permanentBusySigns: string[] = [];
  #lastPicture: Screenshot | undefined;
  #paused: Screen | undefined;
  #observed: { screen: Screen; calls: number; at: number } | undefined;

  constructor(session: Session) {
    super(session.requestPolicy.activity, session.tabs, session.calls, new SnapshotReader(session.calls));
    this.#session = session;
    this.inspector = new PageInspector(session, this.reader, this);
  }

  open(url: string): Promise<void> {
    return this.#navigate(() => this.page.goto(url, { waitUntil: 'commit', timeout: 0 }));
  }

  reload(): Promise<void> {
    return this.#navigate(() => this.page.reload({ waitUntil: 'commit', timeout: 0 }));
  }

  async back(): Promise<void> {
    const { page, cdp } = this.tabs.active;
    const { currentIndex, entries } = await this.calls.bounded(async () =>
      (await cdp).send('Page.getNavigationHistory'),
    );
    if (/^https?:(?!.*\/\.greenroom-session$)/.test(entries[currentIndex - 1]?.url ?? '')) {
      return this.#navigate(() => page.goBack({ waitUntil: 'commit', timeout: 0 }));
    }
    if (this.tabs.all.length === 1) throw new ActionError('invalid', 'there is no earlier page');
    await this.calls.bounded(() => page.close());
  }

  async observe(): Promise<Screen> {
    for (let tries = 0; tries < MAX_REREADS; tries++) {
      const { dialog } = this.tabs;
      if (dialog) {
        this.#paused ??= {
          ...(this.reader.last ?? BLANK),
          dialog:
            dialog.type() === 'beforeunload'
              ? LEAVE_QUESTION
              : { kind: dialog.type() as NativeDialog['kind'], message: dialog.message() },
        };
        return this.#paused;
      }
      const last = this.#observed;
      if (last?.calls === this.calls.count && performance.now() - last.at < SNAPSHOT_REUSE_MS.web) return last.screen;
      for (const tab of this.tabs.all) {
        const screen = await unlessInterrupted(this.reader.read(tab.page.mainFrame()));
        if (!screen) break;
        // The walk does not switch to a blank popup.
        if (screen.url === 'about:blank' && !screen.root.children?.length && tab !== this.tabs.all.at(-1)) continue;
        this.tabs.activate(tab);
        this.#observed = { screen, calls: this.calls.count, at: performance.now() };
        return screen;
      }
    }
    throw new WalkError('page_frozen', `The page at ${this.page.url()} never stops loading another.`);
  }

  async switchWindow(test: (screen: Screen) => boolean): Promise<boolean> {
    for (const tab of this.tabs.all.slice(1)) {
      const screen = await unlessInterrupted(this.reader.read(tab.page.mainFrame()));
      if (!screen || !test(screen)) continue;
      this.tabs.activate(tab);
      return true;
    }
    return false;
  }

  async settle(): Promise<void> {
    const { traffic, ended } = this.#session;
    const start = Date.now();
    const options = {
      what: 'the page to settle',
      timeoutMs: SETTLE_TIMEOUT_MS,
      pause: async () => undefined,
      outlastsStop: true,
    };
    await poll(this.activity, options, async () => {
      await this.tabs.waitForNewTab();
      if (!this.tabs.dialog) await traffic.waitForIdle(ended);
      const { version } = traffic;
      const { page } = this;
      const signs = await Promise.all(
        [page.mainFrame(), ...this.#innerFrames()].map((frame) =>
          unlessInterrupted(
            this.calls.call(frame, 'waitForIdle', Date.now() - start, this.#permanentBusySigns, traffic.hasStepWritten),
          ),
        ),
      );
      this.#permanentBusySigns.push(...signs.flatMap((list) => list ?? []));
      if (this.tabs.dialog || Date.now() - start > SETTLE_TIMEOUT_MS) return { value: undefined };
      const hasMoved = signs.includes(undefined) || page !== this.page || (await this.tabs.waitForNewTab());
      return {
        value: undefined,
        pending: hasMoved ? 'the page changed' : version !== traffic.version ? 'it sent more requests' : undefined,
      };
    });
  }

  runLateTimers(): Promise<boolean> {
    return this.#inAnyFrame('runLateTimers');
  }

  hasActionSetTimer(): Promise<boolean> {
    return this.#inAnyFrame('hasActionSetTimer');
  }

  /** Asks the top page and the frames of its own origin. A page that navigates meanwhile counts as a yes. */
  async #inAnyFrame(question: 'runLateTimers' | 'hasActionSetTimer'): Promise<boolean> {
    // A Playwright test may have closed its page.
    const page = this.tabs.dialog ? undefined : this.tabs.all[0]?.page;
    const originOf = (url: string): string | undefined => URL.parse(url)?.origin;
    const inner = this.#innerFrames().filter((frame) => originOf(frame.url()) === originOf(page?.url() ?? ''));
    const frames = page ? [page.mainFrame(), ...inner] : [];
    const answers = await Promise.all(frames.map((frame) => unlessInterrupted(this.calls.call(frame, question))));
    return answers.some((answer) => answer !== false);
  }

  #innerFrames(): Frame[] {
    const page = this.tabs.all[0]?.page;
    return this.reader.places
      .map(({ frame }) => frame)
      .filter((frame) => frame.parentFrame() && frame.page() === page && !frame.isDetached());
  }

  async waitForChange(ms: number): Promise<void> {
    await unlessInterrupted(this.calls.call(this.page.mainFrame(), 'nextChange', ms));
  }

  async screenshot(hide: (screen: Screen) => ScreenNode[]): Promise<Screenshot> {
    for (let tries = 0; tries < MAX_REREADS; tries++) {
      // A dialog pauses drawing, and is not in the picture anyway.
      this.#lastPicture = this.tabs.dialog ? this.#lastPicture : await unlessInterrupted(this.#capture(hide));
      if (this.#lastPicture) return this.#lastPicture;
    }
    throw new ActionError('changed', 'no picture could be taken');
  }

  /** Masked areas are measured before and after the screenshot, in case they move or appear meanwhile. */
  async #capture(hide: (screen: Screen) => ScreenNode[]): Promise<Screenshot> {
    const measure = async (): ReturnType<typeof rectsOf> =>
      rectsOf(this.calls, this.reader, hide(await this.observe()));
    const before = await measure();
    const { page, cdp } = this.tabs.active;
    const [{ data }] = await this.calls.bounded(async () =>
      Promise.all([
        (await cdp)
          .send('Page.captureScreenshot', { format: 'jpeg', quality: JPEG_QUALITY, optimizeForSpeed: true })
          .catch(async (error: Error) => {
            // A headed window has nothing to capture until it has been drawn.
            if (!error.message.includes('Unable to capture screenshot')) throw error;
            await delay(POLL_MS);
            throw new ActionError('changed', 'the window has not been drawn');
          }),
        this.#session.credentials.readCookies(),
      ]),
    );
    const areas = [...before, ...(await measure())];
    const picture = Buffer.from(data, 'base64');
    const width = page.viewportSize()?.width ?? 1;
    return async () => (areas.length === 0 ? picture : maskAreas(picture, areas, width));
  }

  async answerDialog(accept: boolean, text: string | undefined, seen: NativeDialog | undefined): Promise<void> {
    const { dialog } = this.tabs;
    if (!dialog && this.tabs.justAlerted) return;
    if (!dialog || !seen) throw new ActionError('absent', 'no dialog is open');
    this.tabs.dialog = undefined;
    this.#paused = undefined;
    await unlessInterrupted(
      this.calls.bounded(() => (accept ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss())),
    );
  }

  async holdLeaveQuestion(isHeld: boolean): Promise<void> {
    this.tabs.holdsLeaveQuestion = isHeld;
    if (isHeld || this.tabs.dialog?.type() !== 'beforeunload') return;
    await this.answerDialog(true, undefined, LEAVE_QUESTION);
    await this.settle();
  }

  async watchPerson(options: PersonOptions): Promise<PersonWatch> {
    const { watchPerson } = await import('./person-watch.ts');
    return watchPerson(this.#session, options, () => {
      this.tabs.dialog = undefined;
      this.#paused = undefined;
    });
  }

  request(request: AppRequest): Promise<AppReply> {
    const { requestPolicy, traffic } = this.#session;
    return requestApp(this.page.context().request, requestPolicy, request, traffic.credentials);
  }

  detachedClient(activity: Activity): Promise<AppClient> {
    return this.#session.detachedClient(activity);
  }

  async audit(): Promise<AccessibilityViolation[]> {
    await this.observe();
    return this.calls.bounded(() => audit(this.reader.places.map(({ frame }) => frame)), AUDIT);
  }

  async identity(): Promise<Identity> {
    const pages = this.activity.requests.filter(
      ({ kind, status = 0 }) => kind === 'navigation' && status >= 200 && status < 300,
    );
    const stored = await this.calls.bounded(() =>
      captureIdentity(this.page, [...new Set(pages.map(({ url }) => new URL(url).origin))]),
    );
    return { ...stored, appHeaders: [...this.#session.traffic.credentials] };
  }

  close(): Promise<void> {
    return this.#session.close();
  }

  /** A failed navigation is not thrown, because the outcome reads it from the recorded requests. */
  async #navigate(go: () => Promise<unknown>): Promise<void> {
    const sentBefore = this.activity.requests.length;
    // Chromium drops a navigation, before its request, while the one before is still moving to another process.
    const isDropped = (): Promise<boolean> =>
      go().then(
        () => false,
        (error: Error) => {
          if (!/net::ERR_|Download is starting/.test(error.message)) throw error;
          const wasSent = this.activity.requests.slice(sentBefore).some(({ kind }) => kind === 'navigation');
          return error.message.includes('ERR_ABORTED') && !wasSent;
        },
      );
    for (let tries = 0; tries < MAX_REREADS; tries++) {
      if (!(await unlessInterrupted(this.calls.bounded(isDropped)))) return;
      await delay(QUICK_POLL_MS);
    }
    throw new WalkError('browser_error', 'The browser would not start a navigation.');
  }
}
