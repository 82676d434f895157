// The two worlds of a document share only its DOM, so they ask each other through events, which are synchronous.

import { listen, settings, stringify } from '../natives.ts';
import type { RecorderSettings } from './protocol.ts';

export const recorder = settings as typeof settings & RecorderSettings;

const [dispatch, NativeEvent, parse] = [EventTarget.prototype.dispatchEvent, CustomEvent, JSON.parse];
const other = recorder.world === 'app' ? 'isolated' : 'app';
const listeners: [string, EventListener][] = [];
let reply: string | undefined;

/** Listens before the app does. */
export function on<Type extends keyof WindowEventMap>(
  type: Type | (string & {}),
  listener: (event: WindowEventMap[Type]) => void,
): void {
  listeners.push([type, listener as EventListener]);
  listen(type, listener as EventListener, true);
}

// Writing a document anew, as an editor does to its frame, removes the window's listeners.
new MutationObserver(() => {
  for (const [type, listener] of listeners) listen(type, listener, true);
}).observe(document, { childList: true });

function send(type: string, value: unknown, target: EventTarget = window): void {
  const detail = stringify(value ?? null);
  dispatch.call(target, new NativeEvent(`${recorder.channel}-${type}-${other}`, { detail, composed: true }));
}

on(`${recorder.channel}-reply-${recorder.world}`, (event) => {
  reply = (event as CustomEvent<string>).detail;
});

type Answers = Record<string, (question: never, element: Element | undefined) => unknown>;

/** Answers the other world. */
export function answer(answers: Answers): void {
  on(`${recorder.channel}-ask-${recorder.world}`, (event) => {
    const [name, question] = parse((event as CustomEvent<string>).detail) as [string, never];
    const [target] = event.composedPath();
    send('reply', answers[name]?.(question, target instanceof Element ? target : undefined));
  });
}

/** Undefined if the other world has no script in this document. */
export function ask<Answer>(name: string, question?: unknown, element?: Element): Answer | undefined {
  reply = undefined;
  send('ask', [name, question], element);
  return reply === undefined ? undefined : (parse(reply) as Answer);
}

/** Keeps an event from the app and from the browser. */
export function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** All the events of one press of a mouse button, but the first. */
export const AFTER_POINTER_DOWN = ['mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
