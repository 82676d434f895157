import { TOUCH_MS } from '../../manifests/timeouts.ts';
import type { Direction } from '../../manifests/trail.ts';
import { ActionError, type Aim, type Purpose } from '../driver.ts';
import type { Guard } from '../guard/guard.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, focusedNode, isPressable, isToggle, openModal, treeOf } from '../screen/tree.ts';
import type { AppUnderTest } from './app-under-test.ts';
import { AppiumError, type AppiumSession, isGone } from './appium.ts';
import { scrollBarsOf } from './roles.ts';
import type { SnapshotReader } from './snapshot-reader.ts';
import { centreOf, contains, type NativeElement, type Point, type Rect, xpathOf } from './source.ts';

/** Each swipe scrolls half a screen, so this covers a few hundred rows. */
const MAX_SWIPES_TO_END = 50;
/** In points. A swipe in a shorter pane would register as a tap. */
const MIN_PANE_HEIGHT = 60;
/** Control characters and WebDriver key codes. One that acts as Return would submit without the guard's check. */
const KEY_CODES = /[\p{Cc}\uE000-\uE05D]/u;

export interface GestureParts {
  session: AppiumSession;
  app: AppUnderTest;
  reader: SnapshotReader;
  guard: Guard;
}

/** Taps, typing and swipes, aimed at the nodes of a Screen. */
export class Gestures {
  protected readonly parts: GestureParts;
  #aimed: { node: ScreenNode; id: string; screen: Screen } | undefined;

  constructor(parts: GestureParts) {
    this.parts = parts;
  }

  async aim(node: ScreenNode, purpose: Purpose): Promise<Aim> {
    const { reader } = this.parts;
    const { screen, bounds, keyboard } = reader.last;
    const tree = treeOf(screen);
    const current = tree.byRef(node.ref);
    if (!current) throw new ActionError('changed', 'it is no longer on the screen');
    const modal = openModal(screen);
    if (modal && !tree.pathToRoot(current).includes(modal))
      throw new ActionError('unreachable', 'an alert or a sheet covers it. Answer that first');
    const { rect } = reader.elementOf(node);
    if (purpose !== 'other') {
      const id = await this.#find(node);
      if (!(await this.#isHittable(id))) {
        const pane = tree.closest(current, ({ scrollable }) => scrollable);
        const isLow = centreOf(rect).y > centreOf(visibleArea(bounds, bounds, keyboard)).y;
        // The element may be under a bar or the keyboard, so scroll and let the caller retry.
        const hasScrolled = pane && (await this.scroll(isLow ? 'down' : 'up', pane));
        throw new ActionError(hasScrolled ? 'changed' : 'unreachable', 'something covers it');
      }
      this.#aimed = { node, id, screen };
    }
    const { width, height } = bounds;
    const box = { x: rect.x / width, y: rect.y / height, width: rect.width / width, height: rect.height / height };
    return { box, scrolled: false };
  }

  async click(node: ScreenNode, count: 1 | 2): Promise<void> {
    const { session } = this.parts;
    // If the screen changed since `aim`, an alert may now cover the element, so aim again.
    if (this.#aimed && this.#aimed.screen !== this.parts.reader.last.screen) await this.aim(node, 'activate');
    this.#guardInnerControl(node, count);
    const elementId = await this.#idOf(node);
    await this.act(() => (count === 1 ? session.tap(elementId) : session.mobile('doubleTap', { elementId })));
  }

  async drag(from: ScreenNode, to: ScreenNode): Promise<void> {
    const { session, reader } = this.parts;
    for (const node of [from, to]) this.#guardInnerControl(node, 1);
    await this.#find(from);
    const [start, end] = [centreOf(reader.elementOf(from).rect), centreOf(reader.elementOf(to).rect)];
    await this.act(() => session.touch(stroke(start, end, TOUCH_MS.longPress)));
  }

  /** XCUITest always types key by key. */
  async type(node: ScreenNode, text: string): Promise<void> {
    const { session, reader } = this.parts;
    const type = node.field?.type;
    if (KEY_CODES.test(type === 'textarea' ? text.replaceAll('\n', '') : text))
      throw new ActionError(
        'rejected',
        'the value holds a line break or another control character, which would act as a key',
      );
    if (type === 'range' && !/^(100|\d\d?)%$/.test(text))
      throw new ActionError('rejected', 'a slider takes a value such as 40%');
    const id = await this.#idOf(node);
    const isSetWhole = type === 'wheel' || type === 'range';
    await this.act(async () => {
      if (node.value && !isSetWhole) await session.clear(id);
      if (text !== '') await session.sendKeys(id, type === 'range' ? String(Number.parseInt(text, 10) / 100) : text);
    }).catch((error: unknown) => {
      const isRejected = error instanceof AppiumError && error.error === 'invalid element state';
      throw isRejected ? new ActionError('rejected', 'the field did not take the value') : error;
    });
    reader.noteTyped(node, text);
  }

  /** Presses Enter, the only supported key, in the same field that the guard saw focused. */
  async press(): Promise<void> {
    const { session, reader } = this.parts;
    const focused = focusedNode(reader.last.screen);
    if (!focused?.field) throw new ActionError('invalid', 'no field has the keyboard. Fill or click one first');
    const id = await this.#find(focused);
    await this.act(() => session.sendKeys(id, '\n'));
  }

  async scroll(direction: Direction, node?: ScreenNode): Promise<boolean> {
    const way = direction === 'top' || direction === 'up' ? 'up' : 'down';
    const limit = direction === way ? 1 : MAX_SWIPES_TO_END;
    let swipes = 0;
    while (swipes < limit && (await this.#swipe(way, node))) swipes += 1;
    return swipes > 0;
  }

  /** Sends input, and invalidates the cached snapshot. */
  protected async act(work: () => Promise<unknown>): Promise<void> {
    await this.parts.app
      .detectCrash(work)
      .catch(rethrowAsActionError)
      .finally(() => this.parts.reader.expire());
  }

  async #swipe(direction: 'up' | 'down', node: ScreenNode | undefined): Promise<boolean> {
    const { session, reader } = this.parts;
    const { screen, bounds, keyboard, layout } = await reader.read();
    const tree = treeOf(screen);
    const panes = descendants(openModal(screen) ?? screen.root).filter(({ scrollable }) => scrollable);
    const given = node && tree.byRef(node.ref);
    const areaOf = (pane: ScreenNode): number => reader.elementOf(pane).rect.width * reader.elementOf(pane).rect.height;
    const pane = given
      ? tree.closest(given, (outer) => panes.includes(outer))
      : panes.toSorted((a, b) => areaOf(a) - areaOf(b)).at(-1);
    if (!pane || (direction === 'up' && isAtTop(reader.elementOf(pane)))) return false;
    const area = visibleArea(reader.elementOf(pane).rect, bounds, keyboard);
    if (area.height < MIN_PANE_HEIGHT || area.width <= 0) return false;
    await this.act(() => session.touch(scrollStroke(area, direction)));
    return (await reader.read()).layout !== layout;
  }

  /** A tap lands at the centre, where a row or card may have its own button. The guard must check that button too. */
  #guardInnerControl(node: ScreenNode, count: 1 | 2): void {
    const { reader, guard } = this.parts;
    const { screen } = reader.last;
    const point = centreOf(reader.elementOf(node).rect);
    const current = treeOf(screen).byRef(node.ref) ?? node;
    const inner = descendants(current)
      .slice(1)
      .findLast((other) => (isPressable(other) || isToggle(other)) && contains(reader.elementOf(other).rect, point));
    const admitted = inner ? guard.recognise(screen, current).map(({ grant }) => grant) : [];
    if (inner && guard.recognise(screen, inner).some(({ grant }) => !admitted.includes(grant)))
      guard.admitClick(screen, inner, count);
  }

  /** Reuses the element id that `aim` just found, once. */
  async #idOf(node: ScreenNode): Promise<string> {
    const aimed = this.#aimed;
    this.#aimed = undefined;
    return aimed?.node === node ? aimed.id : this.#find(node);
  }

  async #find(node: ScreenNode): Promise<string> {
    const { session, reader, app } = this.parts;
    // Wrappers can have the same name and bounds as an element. The innermost match comes last.
    const id = (await app.detectCrash(() => session.find(xpathOf(reader.elementOf(node))))).at(-1);
    if (id) return id;
    reader.expire();
    throw new ActionError('changed', 'it moved or changed');
  }

  /** Another process's sheet can cover the app without appearing in the page source, and would receive the tap. */
  async #isHittable(id: string): Promise<boolean> {
    const { session, app } = this.parts;
    const answer = await app.detectCrash(() => session.attribute(id, 'hittable')).catch(rethrowAsActionError);
    return String(answer) === 'true';
  }
}

function rethrowAsActionError(error: unknown): never {
  throw isGone(error) ? new ActionError('changed', 'it left the screen') : error;
}

/** The suggestion bar above the keyboard, which echoes what is being typed. */
const SUGGESTIONS_HEIGHT = 60;
/** A swipe's share of the pane's height. Half keeps some content in view, and the finger clear of the bars. */
const SCROLL_SHARE = 0.5;

const moveTo = ({ x, y }: Point, duration: number): object => ({
  type: 'pointerMove',
  origin: 'viewport',
  duration,
  x: Math.round(x),
  y: Math.round(y),
});

/** The body of POST /actions for a one-finger swipe or drag. */
export function stroke(from: Point, to: Point, holdMs = 0): object {
  const actions = [
    moveTo(from, 0),
    { type: 'pointerDown', button: 0 },
    { type: 'pause', duration: holdMs },
    moveTo(to, TOUCH_MS.move),
    { type: 'pause', duration: TOUCH_MS.rest },
    { type: 'pointerUp', button: 0 },
  ];
  return { actions: [{ type: 'pointer', id: 'finger', parameters: { pointerType: 'touch' }, actions }] };
}

export function withSuggestions(keyboard: Rect): Rect {
  return { ...keyboard, y: keyboard.y - SUGGESTIONS_HEIGHT, height: keyboard.height + SUGGESTIONS_HEIGHT };
}

/** The part of an area that is on the screen and not under the keyboard. */
function visibleArea(area: Rect, bounds: Rect, keyboard: Rect | undefined): Rect {
  const y = Math.max(area.y, bounds.y);
  const x = Math.max(area.x, bounds.x);
  const bottom = Math.min(area.y + area.height, keyboard ? withSuggestions(keyboard).y : bounds.y + bounds.height);
  return { x, y, width: Math.min(area.x + area.width, bounds.x + bounds.width) - x, height: bottom - y };
}

export function scrollStroke({ x, y, width, height }: Rect, direction: 'up' | 'down'): object {
  const at = (share: number): Point => ({ x: x + width / 2, y: y + (height * share) / 2 });
  const [upper, lower] = [at(1 - SCROLL_SHARE), at(1 + SCROLL_SHARE)];
  return direction === 'down' ? stroke(lower, upper) : stroke(upper, lower);
}

/** Callers check this because pulling a list down at its top would refresh it, or dismiss its sheet. */
function isAtTop(list: NativeElement): boolean {
  const bar = scrollBarsOf(list).find(({ rect }) => rect.height > rect.width);
  return bar !== undefined && Number.parseInt(bar.value, 10) === 0;
}
