import type { Screen, ScreenNode } from '../../screen/screen.ts';
import { pathToRoot, refOf } from './elements.ts';
import { intercept, listen, nativeSetTimeout, report } from './natives.ts';
import type { ReportedInput } from './protocol.ts';
import { snapshot } from './snapshot.ts';

const MODIFIERS = ['Control', 'Meta', 'Alt', 'Shift'];
/** In pixels. A press that is released further away than this is a drag. */
const DRAG_DISTANCE = 10;

let nextRef = 1;

/** The screen as it is before the app has handled the event, without what was typed into it. */
function screenNow(): Screen {
  const { url, title, json = '[]', nextRef: next } = snapshot(nextRef, false);
  nextRef = next;
  const children = JSON.parse(json, (_key, node: ScreenNode | null) =>
    node?.field && !node.field.options ? { ...node, value: '' } : node,
  ) as ScreenNode[];
  return { url, title, root: { ref: 0, role: 'frame', url, children } };
}

function reportInput(event: Event, input: Pick<ReportedInput, 'kind' | 'keys' | 'option'>): void {
  const [target] = event.composedPath();
  const screen = screenNow();
  // A click on a label is a click on its control.
  const element = target instanceof Element ? (target.closest('label')?.control ?? target) : undefined;
  const refs = element && element !== document.body ? pathToRoot(element).map(refOf) : [];
  nextRef += refs.length;
  report('input', { ...input, screen, refs });
}

/** Reports each input that a Playwright test makes, before the app can send anything for it. */
export function watchInputs(): void {
  let pressedAt: PointerEvent | undefined;
  let typedInto: unknown;
  let isHandlingInput = false;
  const listeners = new Map<string, (event: Event) => void>();
  const on = <Type extends keyof WindowEventMap>(type: Type, handle: (event: WindowEventMap[Type]) => void): unknown =>
    listeners.set(type, (event) => {
      handle(event as WindowEventMap[Type]);
      isHandlingInput = true;
      nativeSetTimeout(() => {
        isHandlingInput = false;
      });
    });
  on('pointerdown', (event) => {
    [pressedAt, typedInto] = [event, undefined];
    reportInput(event, { kind: 'click' });
  });
  on('pointerup', (event) => {
    const distance = Math.hypot(event.x - (pressedAt?.x ?? event.x), event.y - (pressedAt?.y ?? event.y));
    if (distance > DRAG_DISTANCE) reportInput(event, { kind: 'drop' });
  });
  on('drop', (event) => reportInput(event, { kind: 'drop' }));
  // A test may dispatch a click with no pointer. One that the app dispatches as it handles an input is part of that input.
  on('click', (event) => !event.isTrusted && !isHandlingInput && reportInput(event, { kind: 'click' }));
  on('keydown', (event) => {
    const held = MODIFIERS.filter((key) => event.getModifierState(key));
    const isTyping =
      event.key.length === 1 && held.every((key) => key === 'Shift') && event.composedPath()[0] === typedInto;
    if (isTyping || MODIFIERS.includes(event.key)) return;
    typedInto = undefined;
    reportInput(event, { kind: 'keys', keys: [...held, event.key === ' ' ? 'Space' : event.key] });
  });
  on('input', (event) => {
    const [target] = event.composedPath();
    if (target instanceof HTMLSelectElement)
      reportInput(event, { kind: 'choice', option: [...target.selectedOptions].map(({ label }) => label).join(', ') });
    else if (target !== typedInto && !/^(checkbox|radio)$/.test((target as HTMLInputElement).type)) {
      typedInto = target;
      reportInput(event, { kind: 'typing' });
    }
  });
  const listenToAll = (): void => {
    for (const [type, listener] of listeners) listen(type, listener, true);
  };
  listenToAll();
  // Writing a document anew, as `page.setContent` does, removes the window's listeners.
  new MutationObserver(listenToAll).observe(document, { childList: true });
  for (const name of ['confirm', 'prompt'] as const)
    intercept(window, name, (args, proceed) => {
      const answer = proceed(args);
      if (answer !== false && answer !== null) report('accepted', String(args[0] ?? ''));
      return answer;
    });
}
