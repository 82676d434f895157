import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode, ValueRange } from '../screen/screen.ts';
import { lowerName } from '../screen/text.ts';
import { treeOf } from '../screen/tree.ts';
import type { ActionContext } from './context.ts';
import { ensureActionable } from './locate.ts';

const MAX_PRESSES = 2000;
/** A value in words is looked for one step at a time, with a look at the page after each. */
const MAX_NAMED_STEPS = 200;
/** Pairs of keys that lower and raise a slider. An upright slider may know only the second. */
const ARROWS = [
  ['ArrowLeft', 'ArrowRight'],
  ['ArrowDown', 'ArrowUp'],
] as const;
const PAGE_KEYS = ['PageDown', 'PageUp'] as const;
/** For fewer steps than this, the larger step of the page keys is not worth finding out. */
const MIN_STEPS_FOR_PAGING = 20;

const isClose = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9 * Math.max(1, Math.abs(b));
const numberIn = (text: string): number => (/^-?\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN);

/** One thumb that has the focus. */
class Thumb {
  range: ValueRange;
  readonly #context: ActionContext;
  readonly #ref: number;
  #presses = 0;

  constructor(context: ActionContext, node: ScreenNode) {
    this.#context = context;
    this.#ref = node.ref;
    this.range = node.range ?? {};
  }

  get now(): number {
    return this.range.now ?? Number.NaN;
  }

  /** Presses a key, and says how far that moved the thumb. */
  async press(key: string, times = 1): Promise<number> {
    const { driver, activity } = this.#context;
    const before = this.now;
    this.#presses += times;
    if (this.#presses > MAX_PRESSES)
      throw new ActionError('rejected', `that is over ${MAX_PRESSES} steps away. Click near it first, with "at"`);
    for (let done = 0; done < times; done++) {
      activity.signal.throwIfAborted();
      await driver.press(key);
    }
    await this.#read();
    if (this.now === before) await driver.settle().then(() => this.#read());
    return this.now - before;
  }

  async #read(): Promise<void> {
    const node = treeOf(await this.#context.driver.observe()).byRef(this.#ref);
    // Further keys would go to something that the guard has not judged.
    if (!node?.range || !node.focused) throw new ActionError('rejected', 'the slider lost the focus as it moved');
    this.range = node.range;
  }

  /** Finds out what one press of a pair of keys does, and makes as many as bring the thumb nearest. False if they do nothing. */
  async approach(wanted: number, [lower, raise]: readonly [string, string]): Promise<boolean> {
    let [key, opposite] = wanted > this.now ? [raise, lower] : [lower, raise];
    let step = await this.press(key);
    // In a slider that runs backwards, the key pushes against the end at which the thumb stands.
    if (step === 0 && [this.range.min, this.range.max].includes(this.now)) {
      [key, opposite] = [opposite, key];
      step = await this.press(key);
    }
    if (step === 0) return false;
    // Steps may be uneven, and the first may only have snapped to one, so the distance is measured again.
    for (let before = Infinity; !isClose(this.now, wanted) && Math.abs(wanted - this.now) < before; ) {
      before = Math.abs(wanted - this.now);
      const presses = (wanted - this.now) / step;
      if (raise === PAGE_KEYS[1] && Math.abs(presses) < 1) break;
      const times = Math.max(1, Math.floor(Math.abs(presses) / 2));
      const moved = await this.press(presses > 0 ? key : opposite, times);
      if (moved !== 0) step = Math.sign(step) * Math.abs(moved / times);
    }
    return true;
  }
}

async function moveByKeys(thumb: Thumb, wanted: number): Promise<void> {
  if (Math.abs(wanted - thumb.now) > MIN_STEPS_FOR_PAGING) await thumb.approach(wanted, PAGE_KEYS);
  for (const keys of ARROWS) if (isClose(thumb.now, wanted) || (await thumb.approach(wanted, keys))) return;
}

async function moveToText(thumb: Thumb, isThere: (range: ValueRange) => boolean): Promise<void> {
  await thumb.press('Home');
  for (const [, raise] of ARROWS)
    for (let steps = 0; steps < MAX_NAMED_STEPS && !isThere(thumb.range); steps++)
      if ((await thumb.press(raise)) === 0) break;
}

/** A number is the slider's own. Other text, such as "Medium" or "$40", is what it says of its position. */
function testFor(
  { min = 0, max = 0, text }: ValueRange,
  value: string,
): { wanted?: number; isThere(range: ValueRange): boolean } {
  const wanted = numberIn(text === undefined ? value.replace(/^\p{Sc}|\s?%$/u, '') : value);
  if (wanted >= min && wanted <= max) return { wanted, isThere: ({ now = Number.NaN }) => isClose(now, wanted) };
  const saysMore = text !== undefined && Number.isNaN(numberIn(text));
  if (!saysMore) throw new ActionError('rejected', `the slider takes a number from ${min} to ${max}`);
  return { isThere: ({ text = '' }) => lowerName(text) === lowerName(value) };
}

/** Moves each thumb to its value, as in "20, 80", and reads them back. */
export async function setSlider(
  context: ActionContext,
  screen: Screen,
  thumbs: readonly ScreenNode[],
  text: string,
): Promise<void> {
  const { driver, guard } = context;
  const values = thumbs.length > 1 ? text.split(/\s*[,;]\s*/) : [text.trim()];
  if (values.length !== thumbs.length)
    throw new ActionError('rejected', `the slider has ${thumbs.length} thumbs. Give a value for each, as in "20, 80"`);
  // A thumb's own limit may be its neighbour, which is about to move.
  const limits = { min: thumbs[0]?.range?.min, max: thumbs.at(-1)?.range?.max };
  const moves = thumbs.map((node, index) => ({ node, ...testFor({ ...node.range, ...limits }, values[index] ?? '') }));
  const rising = moves.filter(({ node, wanted = 0 }) => wanted > (node.range?.now ?? 0));
  await ensureActionable(context, { screen, node: thumbs[0] as ScreenNode }, 'enter');
  // In this order, no thumb has to pass another.
  for (const { node, wanted, isThere } of [...moves.filter((move) => !rising.includes(move)), ...rising.toReversed()]) {
    if (isThere(node.range ?? {})) continue;
    guard.admit({ kind: 'typing', screen, node });
    if (node.field && wanted !== undefined) await driver.type(node, String(wanted), 'at-once');
    else {
      await driver.focus?.(node);
      const thumb = new Thumb(context, node);
      await (wanted === undefined ? moveToText(thumb, isThere) : moveByKeys(thumb, wanted));
    }
  }
  await driver.settle();
  const { byRef, nodes } = treeOf(await driver.observe());
  for (const [index, { node, isThere }] of moves.entries()) {
    // The app may have drawn the slider anew.
    const namesakes = nodes.filter(({ role, name }) => role === node.role && name === node.name);
    const { range } = byRef(node.ref) ?? namesakes[index] ?? namesakes[0] ?? {};
    if (range && !isThere(range))
      throw new ActionError('rejected', `the slider did not take the value, and is at ${range.text ?? range.now}`);
  }
}
