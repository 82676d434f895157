// Reports a person's input from the isolated world, which the app's scripts cannot reach.

import type { Point } from '../../../../manifests/target.ts';
import { needsUnderLists } from '../../../guard/listed.ts';
import { guardInputOf, type PersonInput, type Scene } from '../../../guard/person-input.ts';
import { type Input, type Trigger, triggerOf } from '../../../guard/trigger.ts';
import { stringify } from '../natives.ts';
import { on, recorder, swallow } from './channel.ts';
import { type RecorderReport, WORLD } from './protocol.ts';
import { read } from './reading.ts';

let lastTrigger: Trigger | undefined;

export function send(report: RecorderReport): void {
  (Reflect.get(globalThis, WORLD) as (json: string) => void)(stringify(report));
}

/** Listens to what only the browser can send. A script's own events are not trusted. */
export function onPerson<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type], target: Element) => void,
): void {
  on(type, (event: WindowEventMap[Type]) => {
    const [target] = event.composedPath();
    if (event.isTrusted) listener(event, target instanceof Element ? target : document.documentElement);
  });
}

export function sceneAt(element: Element, point?: Point): Scene {
  return { screen: read('screen'), spot: read('spot', point, element), isFramed: window !== top };
}

/**
 * Whether the guard is going to refuse the input. An event cannot wait for the driver's answer, so the guard's rules
 * are read here too. The driver still judges each input, and each request.
 */
export function willBeRefused(input: Input | undefined): boolean {
  if (!input) return false;
  lastTrigger = triggerOf(input, lastTrigger);
  return needsUnderLists(recorder.lists, lastTrigger).some(({ grant }) => recorder.refused.includes(grant));
}

/** Reports an input before the app gets it, and says whether the app may. */
export function admit(event: Event, input: PersonInput): boolean {
  const isHeld = willBeRefused(guardInputOf(input));
  if (isHeld) swallow(event);
  send({ ...input, isHeld });
  return !isHeld;
}
