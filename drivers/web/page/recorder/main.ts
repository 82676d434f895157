// Runs twice in every document of a recording: in the app's world, and in an isolated one that the app cannot reach.

import { noteShadowRoot } from '../elements.ts';
import { watchListeners } from '../listeners.ts';
import { intercept } from '../natives.ts';
import { watchBar } from './bar.ts';
import { AFTER_POINTER_DOWN, answer, ask, on, recorder, swallow } from './channel.ts';
import { watchHovers } from './hovers.ts';
import { watchKeyboard } from './keyboard.ts';
import { watchPointer } from './pointer.ts';
import { SET_BAR } from './protocol.ts';
import { READERS } from './reading.ts';
import { send, willBeRefused } from './reporting.ts';

function startInApp(): void {
  answer(READERS);
  watchListeners();
  intercept(Element.prototype, 'attachShadow', (args, proceed) => {
    const root = proceed(args) as ShadowRoot;
    noteShadowRoot(root);
    return root;
  });
  // A new tab gets its isolated script a moment late. Until then, an input would be neither judged nor recorded.
  for (const type of ['pointerdown', 'keydown', 'beforeinput', ...AFTER_POINTER_DOWN])
    on(type, (event: Event) => event.isTrusted && !ask('isListening') && swallow(event));
  for (const name of ['confirm', 'prompt'] as const)
    intercept(window, name, (args, proceed) => {
      const given = proceed(args);
      const dismissed = name === 'confirm' ? false : null;
      return given !== dismissed && ask('willRefuse', String(args[0] ?? '')) ? dismissed : given;
    });
  const announce = (args: unknown[], proceed: (args: unknown[]) => unknown): unknown => {
    ask('scripted');
    return proceed(args);
  };
  for (const name of ['back', 'forward', 'go'] as const) intercept(History.prototype, name, announce);
  intercept(window, 'close', announce);
}

function startIsolated(): void {
  answer({
    isListening: () => true,
    willRefuse: (message: string) => willBeRefused({ kind: 'dialog', message }),
    scripted: () => send({ kind: 'scripted' }),
  });
  (Reflect.get(window, 'navigation') as EventTarget | undefined)?.addEventListener('navigate', (event) => {
    const { navigationType, userInitiated } = event as Event & { navigationType: string; userInitiated: boolean };
    if (event.isTrusted && navigationType === 'traverse' && !userInitiated) send({ kind: 'scripted' });
  });
  watchHovers();
  watchPointer();
  watchKeyboard();
  watchBar();
}

if (recorder.world === 'app') startInApp();
else if (!(SET_BAR in globalThis)) startIsolated();
