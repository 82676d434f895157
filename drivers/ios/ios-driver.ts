import { setTimeout as delay } from 'node:timers/promises';
import { causeOf } from '../../evidence/causes.ts';
import type { Environment, IosSettings } from '../../manifests/environment.ts';
import { QUICK_POLL_MS, SETTLE_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Activity } from '../activity.ts';
import { ActionError, type Driver, type Screenshot, type SessionOptions } from '../driver.ts';
import { maskAreas } from '../privacy.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants } from '../screen/tree.ts';
import { poll } from '../wait.ts';
import { findAlertButton } from './alerts.ts';
import { AppUnderTest } from './app-under-test.ts';
import type { AppiumSession } from './appium.ts';
import { Gestures, stroke, withSuggestions } from './gestures.ts';
import { SnapshotReader } from './snapshot-reader.ts';
import { centreOf, navigationBarIn, type Rect } from './source.ts';

/** The files are checked for these when they are loaded, and each step before it is done. */
const unsupported = (what: string) => (): Promise<never> =>
  Promise.reject(new ActionError('invalid', `iOS has no ${what}`));

export class IosDriver extends Gestures implements Driver {
  readonly hover = unsupported('pointer to hover with');
  readonly choose = unsupported('native list');
  readonly upload = unsupported('file field');
  readonly reload = unsupported('page to reload');
  readonly request = unsupported('session to send a request in');
  readonly audit = unsupported('accessibility audit');
  readonly identity = unsupported('sign-in to carry over');
  readonly #baseUrl: string;
  readonly #activity: Activity;
  /** The screens that did not come to rest in time, and are not waited for again. */
  readonly #neverStill = new Set<string>();

  constructor(
    session: AppiumSession,
    settings: IosSettings,
    { baseUrl, mask }: Pick<Environment, 'baseUrl' | 'mask'>,
    { guard, activity }: Pick<SessionOptions, 'guard' | 'activity'>,
  ) {
    const app = new AppUnderTest(session, settings);
    super({ session, app, guard, reader: new SnapshotReader(session, app, baseUrl, mask) });
    this.#baseUrl = baseUrl;
    this.#activity = activity;
  }

  async open(url: string): Promise<void> {
    // Not through `act`: until the launch has gone through, the app is stopped because we stopped it.
    await this.parts.app.launch(url === this.#baseUrl ? undefined : url);
    this.parts.reader.expire();
  }

  async observe(): Promise<Screen> {
    return (await this.parts.reader.read()).screen;
  }

  async settle(): Promise<void> {
    const { reader } = this.parts;
    let before = await reader.read();
    const options = {
      what: 'the screen to settle',
      timeoutMs: SETTLE_TIMEOUT_MS,
      pause: async () => undefined,
      outlastsStop: true,
    };
    const { value: url, pending } = await poll(this.#activity, options, async () => {
      await this.waitForChange(2 * QUICK_POLL_MS);
      const now = await reader.read();
      const isStill = this.#neverStill.has(now.screen.url) || (now.layout === before.layout && !now.isBusy);
      before = now;
      return { value: now.screen.url, pending: isStill ? undefined : 'it is moving or busy' };
    });
    if (pending) this.#neverStill.add(url);
  }

  async waitForChange(ms: number): Promise<void> {
    await delay(ms);
    this.parts.reader.expire();
  }

  async switchWindow(): Promise<boolean> {
    return false;
  }

  /** What is to be hidden is measured before and after, in case it moves or appears meanwhile. */
  async screenshot(hide: (screen: Screen) => ScreenNode[]): Promise<Screenshot> {
    const { session, reader, app } = this.parts;
    const measure = async (): Promise<Rect[]> => {
      const { screen, keyboard } = await reader.read();
      const hidden = hide(screen);
      // The keyboard lights the last key, and suggests the word that is being typed.
      const keys = keyboard && hidden.some(({ field }) => field) ? [withSuggestions(keyboard)] : [];
      return [...hidden.flatMap((node) => descendants(node)).map((node) => reader.elementOf(node).rect), ...keys];
    };
    const before = await measure();
    const picture = await app.detectCrash(() => session.screenshot());
    reader.expire();
    const [areas, { width }] = [[...before, ...(await measure())], reader.last.bounds];
    return () => maskAreas(picture, areas, width);
  }

  /** An alert is part of the screen, so its answer is a tap on one of its buttons, which the guard must admit. */
  async answerDialog(accept: boolean, text: string | undefined): Promise<void> {
    const { field } = findAlertButton(await this.observe(), accept);
    if (text !== undefined) {
      if (!field) throw new ActionError('invalid', 'the dialog has no field');
      await this.type(field, text);
      await this.settle();
    }
    const screen = await this.observe();
    const { button, message } = findAlertButton(screen, accept);
    if (button.disabled) throw new ActionError('unreachable', 'its button is disabled');
    await this.aim(button, 'activate');
    const { guard } = this.parts;
    if (accept && guard.recognise(screen, button).length === 0) guard.admit({ kind: 'dialog', message });
    guard.admitClick(screen, button, 1);
    await this.click(button, 1);
  }

  /** The first button of a navigation bar may do anything, so only the system's own is tapped. Else it swipes back. */
  async back(): Promise<void> {
    const { session, reader } = this.parts;
    const { screen, layout, bounds } = await reader.read();
    const nodes = descendants(screen.root);
    const button = nodes.findLast(({ role, testId }) => role === 'button' && testId === 'BackButton');
    const bar = nodes.some(({ modal }) => modal) ? undefined : navigationBarIn(reader.elementOf(screen.root));
    if (bar && button) return this.aim(button, 'activate').then(() => this.click(button, 1));
    if (bar) {
      // Along the bar, because across a row it could set off the row's own swipe action.
      const { y } = centreOf(bar.rect);
      await this.act(() => session.touch(stroke({ x: 1, y }, { x: bounds.width - 1, y })));
      await this.settle();
    }
    if (reader.last.layout === layout) throw new ActionError('invalid', 'there is no earlier screen');
  }

  /** A session that cannot be ended changes no outcome. Appium ends it once it has been idle for long enough. */
  close(): Promise<void> {
    return this.parts.session
      .end()
      .catch((error: unknown) =>
        this.#activity.log({ type: 'run', message: `The session was not ended. ${causeOf(error).message}` }),
      );
  }
}
