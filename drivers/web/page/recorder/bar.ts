// The recorder's own controls. They are outside the body, so they are in no Screen, and no replay has them.

import type { Point } from '../../../../manifests/target.ts';
import { HOVER_MS } from '../../../../manifests/timeouts.ts';
import { type BarState, SET_BAR } from './protocol.ts';
import { onPerson, send } from './reporting.ts';

/** In pixels. */
const [WIDTH, HEIGHT, MARGIN, BUTTON_WIDTH] = [640, 36, 8, 64];
/** From the right. */
const BUTTONS = ['finish', 'move', 'check'] as const;
const POINTING = 'Click what must be there. Escape cancels.';
const LAYER = 'position: fixed; inset: auto; margin: 0; padding: 0; box-sizing: border-box; overflow: hidden;';

let state: BarState | undefined;
let parts: { host: Element; bar: HTMLElement; outline: HTMLElement } | undefined;

export const isPointing = (): boolean => state?.isPointing === true;

function barBox(): DOMRect {
  const width = Math.min(WIDTH, innerWidth - 2 * MARGIN);
  return new DOMRect((innerWidth - width) / 2, state?.isAtTop ? MARGIN : innerHeight - HEIGHT - MARGIN, width, HEIGHT);
}

const placed = ({ x, y, width, height }: DOMRect): string =>
  `${LAYER} left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px;`;

function create(css: string, text = ''): HTMLElement {
  const element = document.createElement('div');
  element.style.cssText = css;
  element.textContent = text;
  return element;
}

function mount(): NonNullable<typeof parts> {
  if (!parts) {
    const [host, bar, outline] = [
      create('all: initial !important; display: contents !important'),
      create(''),
      create(''),
    ];
    for (const layer of [bar, outline]) layer.popover = 'manual';
    host.attachShadow({ mode: 'closed' }).append(bar, outline);
    parts = { host, bar, outline };
  }
  if (!parts.host.isConnected) document.documentElement.append(parts.host);
  return parts;
}

/** Showing a layer anew puts it above a dialog that has opened since. */
function raise(layer: HTMLElement): void {
  layer.togglePopover(false);
  layer.togglePopover(true);
}

function draw(): void {
  if (!state || window !== top || !document.body) return;
  const { bar } = mount();
  bar.style.cssText = `${placed(barBox())} display: flex; border: 0; border-radius: 8px; background: #1f2330; color: #fff;
    font: 13px/${HEIGHT}px system-ui, sans-serif; box-shadow: 0 0 0 1px #fff6, 0 2px 8px #0006; user-select: none; direction: ltr`;
  const button = `flex: 0 0 ${BUTTON_WIDTH}px; text-align: center; font-weight: 600; cursor: pointer; box-shadow: -1px 0 #fff3;`;
  bar.replaceChildren(
    create('flex: none; padding-left: 12px; color: #ff5a5f', '●'),
    create(
      'flex: 1; padding: 0 8px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis',
      state.isPointing ? POINTING : state.status,
    ),
    create(`${button} background: ${state.isPointing ? '#15803d' : 'none'}`, 'Check'),
    create(button, 'Move'),
    create(`${button} background: #2f5fd0`, 'Finish'),
  );
  raise(bar);
}

function outlineOf(element: Element | undefined): void {
  if (!element) return void parts?.outline.togglePopover(false);
  const { outline } = mount();
  outline.style.cssText = `${placed(element.getBoundingClientRect())} border: 2px solid #15803d; background: #15803d22; pointer-events: none`;
  raise(outline);
}

/** It goes by the point, and not by the element there, which a modal dialog makes inert and a page could restyle. */
function isOnBar({ x, y }: Point): boolean {
  const { left, right, top: upper, bottom } = barBox();
  return state !== undefined && window === top && x >= left && x < right && y >= upper && y < bottom;
}

/** Acts on a press, if it is on the bar, and says whether it is. */
export function pressBar(point: Point): boolean {
  if (!isOnBar(point)) return false;
  const name = BUTTONS[Math.floor((barBox().right - point.x) / BUTTON_WIDTH)];
  if (name) send(name === 'finish' ? { kind: 'finish', isClosed: false } : { kind: 'button', name });
  return true;
}

export function watchBar(): void {
  Reflect.set(globalThis, SET_BAR, (next: BarState) => {
    state = next;
    if (!next.isPointing) outlineOf(undefined);
    draw();
  });
  onPerson('pointermove', (event, target) => outlineOf(isPointing() && !isOnBar(event) ? target : undefined));
  onPerson('pointerout', ({ relatedTarget }) => relatedTarget || outlineOf(undefined));
  onPerson('DOMContentLoaded', draw);
  // The app may replace the whole document, or open a dialog above the bar.
  setInterval(draw, HOVER_MS.idle);
  send({ kind: 'ready' });
}
