import type { Page } from 'playwright';
import type { Point } from '../../manifests/target.ts';
import { FILE_CHOOSER_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import type { Direction } from '../../manifests/trail.ts';
import type { Activity } from '../activity.ts';
import {
  ActionError,
  type Aim,
  type ClickOptions,
  type NodePart,
  type Pane,
  type Purpose,
  type UploadFile,
} from '../driver.ts';
import type { ScreenNode } from '../screen/screen.ts';
import type { Tabs } from './browser/tabs.ts';
import { areSeen, type ClickPoint, clickPointOf, StillStarting } from './geometry.ts';
import { type PageCalls, unlessInterrupted } from './page-calls.ts';
import type { SnapshotReader } from './snapshot-reader.ts';

/** Drag libraries start only after a few moves, and sort only on moves over the new place. */
const DRAG_MOVES = 8;
/** In pixels. */
const DROP_OVERSHOOT = 20;
/** A longer text is prose, which no input mask formats, so it is inserted at once. */
const MAX_KEYED_LENGTH = 40;

const SELECT_ALL = 'ControlOrMeta+a';

/** Real pointer and keyboard input, aimed at the nodes of a Screen. */
export abstract class Gestures {
  protected readonly activity: Activity;
  protected readonly tabs: Tabs;
  protected readonly calls: PageCalls;
  protected readonly reader: SnapshotReader;
  #aimed: { ref: number; at: Point | undefined; spot: ClickPoint } | undefined;

  constructor(activity: Activity, tabs: Tabs, calls: PageCalls, reader: SnapshotReader) {
    this.activity = activity;
    this.tabs = tabs;
    this.calls = calls;
    this.reader = reader;
  }

  abstract settle(): Promise<void>;

  get page(): Page {
    return this.tabs.active.page;
  }

  async aim(node: ScreenNode, purpose: Purpose, at?: Point): Promise<Aim> {
    const spot = await clickPointOf(this.calls, this.reader.placeOf(node), node, purpose, at).catch(
      async (error: unknown) => {
        if (error instanceof StillStarting) await this.settle();
        throw error;
      },
    );
    this.#aimed = { ref: node.ref, at, spot };
    const { width, height } = this.page.viewportSize() ?? { width: 1, height: 1 };
    const { box } = spot;
    return {
      box: { x: box.x / width, y: box.y / height, width: box.width / width, height: box.height / height },
      scrolled: spot.scrolled,
      refsAtPoint: spot.refsAtPoint,
    };
  }

  async click(node: ScreenNode, count: 1 | 2, options: ClickOptions = {}): Promise<void> {
    const { button, at, with: keys = [], receiver = node } = options;
    const { frame } = this.reader.placeOf(node);
    const { x, y } = await this.#spot(node, at);
    const leavesField = await this.calls.call(frame, 'expectPress', receiver.ref);
    await this.#input(async ({ mouse, keyboard }) => {
      for (const key of keys) await keyboard.down(key);
      if (!leavesField || count === 2) await mouse.click(x, y, { button, clickCount: count });
      else {
        await Promise.all([mouse.move(x, y), mouse.down({ button })]);
        await unlessInterrupted(this.calls.call(frame, 'holdPress'));
        await mouse.up({ button });
      }
      for (const key of keys) await keyboard.up(key);
    });
    const result = await unlessInterrupted(this.calls.call(frame, 'endPress'));
    if (result === 'covered') throw new ActionError('unreachable', 'something moved over it');
    if (result === 'moved') throw new ActionError('changed', 'it moved while it was pressed');
    if (result === 'slipped')
      this.activity.addDoubt('A target moved while it was pressed, so the click may have missed.');
  }

  async hover(node: ScreenNode, at?: Point): Promise<void> {
    const { x, y } = await this.#spot(node, at);
    await this.#input(({ mouse }) => mouse.move(x, y, { steps: 2 }));
  }

  async drag(from: ScreenNode, to: ScreenNode, at: { from?: Point; to?: Point } = {}): Promise<void> {
    const start = await this.#spot(from, at.from);
    let end = await this.#spot(to, at.to);
    if (end.scrolled) Object.assign(start, await this.#spot(from, at.from));
    await this.#input(async ({ mouse }) => {
      await mouse.move(start.x, start.y);
      await mouse.down();
    });
    // Libraries lift, sort and drop in timers and frames, and some only after the item has been held for a moment.
    await this.settle();
    // A drag to a point may draw a line, so it keeps to that line.
    const share = Math.min(1, DRAG_MOVES / Math.hypot(end.x - start.x, end.y - start.y));
    const [dx, dy] = at.to ? [(end.x - start.x) * share, (end.y - start.y) * share] : [DRAG_MOVES, DRAG_MOVES];
    await this.#input(({ mouse }) => mouse.move(start.x + dx, start.y + dy, { steps: 2 }));
    await this.settle();
    if (end.scrolled) end = await this.#spot(to, at.to);
    // A little past the middle, which is where a sortable list decides to swap.
    const overshoot = at.to ? 0 : DROP_OVERSHOOT;
    const x = end.x + Math.sign(end.x - start.x) * Math.min(end.box.width / 4, overshoot);
    const y = end.y + Math.sign(end.y - start.y) * Math.min(end.box.height / 4, overshoot);
    await this.#input(({ mouse }) => mouse.move(x, y, { steps: DRAG_MOVES }));
    await this.settle();
    await this.#input(async ({ mouse }) => {
      await mouse.move(x, y);
      await mouse.up();
    });
  }

  async type(node: ScreenNode, text: string, how: 'at-once' | 'by-key'): Promise<void> {
    if (!node.sensitive) return this.#type(node, text, how);
    const { frame } = this.reader.placeOf(node);
    await this.calls.call(frame, 'confineTyping', node.ref);
    await this.#type(node, text, how).finally(() => unlessInterrupted(this.calls.call(frame, 'confineTyping')));
  }

  async #type(node: ScreenNode, text: string, how: 'at-once' | 'by-key'): Promise<void> {
    const { frame } = this.reader.placeOf(node);
    const state = await this.calls.call(frame, 'selectContents', node.ref);
    if (state === 'unfocused') throw new ActionError('unreachable', 'it does not take the focus');
    if (state === 'picker') return this.calls.call(frame, 'pick', node.ref, text);
    const isKeyed = how === 'by-key' || (state === 'keyed' && text.length <= MAX_KEYED_LENGTH);
    await this.#input(async ({ keyboard }) => {
      if (text === '' || (isKeyed && node.value)) await keyboard.press('Delete');
      if (!isKeyed) {
        if (text !== '') await keyboard.insertText(text);
        // An editor may pass its text on to the form only when a key is released.
        return state === 'editor' ? keyboard.press('Shift') : undefined;
      }
      // Typed as keys, these characters would submit the form or move the focus, unseen by the guard.
      for (const part of text.split(/([\r\n\t]+)/))
        await (/[\r\n\t]/.test(part) ? keyboard.insertText(part) : keyboard.type(part));
    });
  }

  async focus(node: ScreenNode): Promise<void> {
    if (!(await this.calls.call(this.reader.placeOf(node).frame, 'setFocus', node.ref, true)))
      throw new ActionError('unreachable', 'it does not take the focus');
  }

  async blur(node: ScreenNode): Promise<void> {
    await unlessInterrupted(this.calls.call(this.reader.placeOf(node).frame, 'setFocus', node.ref, false));
  }

  async writeCode(node: ScreenNode, text: string): Promise<boolean> {
    const { frame } = this.reader.placeOf(node);
    await this.focus(node);
    await this.press(SELECT_ALL);
    if (text === '' || !(await this.calls.call(frame, 'pasteCode', node.ref, text)))
      await this.#input(({ keyboard }) => (text === '' ? keyboard.press('Delete') : keyboard.insertText(text)));
    await this.settle();
    await this.focus(node);
    await this.press(SELECT_ALL);
    const isHeld = await this.calls.call(frame, 'holdsCode', node.ref, text);
    // The caret goes to the end, so that a key pressed next replaces nothing.
    await this.press('ArrowRight');
    return isHeld;
  }

  async aroundHidden(name: string): Promise<number[][]> {
    const byFrame = this.reader.places.map(({ frame }) =>
      unlessInterrupted(this.calls.call(frame, 'aroundHidden', name)),
    );
    return (await Promise.all(byFrame)).flatMap((paths) => paths ?? []);
  }

  async choose(node: ScreenNode, index: number): Promise<void> {
    const isChosen = await unlessInterrupted(
      this.calls.call(this.reader.placeOf(node).frame, 'choose', node.ref, index),
    );
    if (isChosen === false) throw new ActionError('rejected', 'that option is disabled');
  }

  press(key: string): Promise<void> {
    return this.#input(({ keyboard }) =>
      // A character that is on no key of a US keyboard can only be typed.
      ([...key].length === 1 ? keyboard.type(key) : keyboard.press(key)).catch((error: Error) => {
        throw error.message.includes('Unknown key') ? new ActionError('invalid', `there is no key "${key}"`) : error;
      }),
    );
  }

  scroll(direction: Direction, node?: ScreenNode): Promise<boolean> {
    return this.calls.call(
      node ? this.reader.placeOf(node).frame : this.page.mainFrame(),
      'scroll',
      direction,
      node?.ref,
    );
  }

  async areSeen(parts: readonly NodePart[]): Promise<boolean[]> {
    // Under a native dialog the page cannot be asked, so its last screen stands.
    if (this.tabs.dialog) return parts.map(() => true);
    const seen = await unlessInterrupted(areSeen(this.calls, this.reader, parts));
    if (!seen) throw new ActionError('changed', 'the page changed as it was read');
    return seen;
  }

  async panes(phrase: string): Promise<Pane[]> {
    const byFrame = this.reader.places.toReversed().map(async ({ frame }) => {
      const states = (await unlessInterrupted(this.calls.call(frame, 'findPanes', phrase))) ?? [];
      return states.map(
        (state, index): Pane => ({
          ...state,
          move: (to) => unlessInterrupted(this.calls.call(frame, 'movePane', index, to)),
        }),
      );
    });
    return (await Promise.all(byFrame)).flat();
  }

  async upload(node: ScreenNode, files: readonly UploadFile[]): Promise<void> {
    // With no type given, Playwright takes it from the name.
    const payloads = files.map(({ name, bytes }) => ({ name, mimeType: '', buffer: Buffer.from(bytes) }));
    if (node.field?.type === 'file') {
      const input = await this.reader.handleOf(this.reader.placeOf(node).frame, node.ref);
      return this.#input(() => input.setInputFiles(payloads));
    }
    const opening = this.page.waitForEvent('filechooser', { timeout: FILE_CHOOSER_TIMEOUT_MS });
    const [chooser] = await Promise.all([
      opening.catch(() => Promise.reject(new ActionError('rejected', 'it opened no file chooser'))),
      this.click(node, 1),
    ]);
    await this.#input(() => chooser.setFiles(payloads));
  }

  /** The spot that `aim` just found, which is used once. */
  async #spot(node: ScreenNode, at?: Point): Promise<ClickPoint> {
    const aimed = this.#aimed;
    this.#aimed = undefined;
    return aimed?.ref === node.ref && aimed.at === at
      ? aimed.spot
      : clickPointOf(this.calls, this.reader.placeOf(node), node, 'other', at);
  }

  async #input(work: (page: Page) => Promise<unknown>): Promise<void> {
    await unlessInterrupted(this.calls.bounded(() => work(this.page)));
  }
}
