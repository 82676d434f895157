import { ANIMATION_FRAME_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import type { PageSettings, Reports } from './protocol.ts';

/** Declared by the wrapper that the driver puts around this script. */
declare const greenroomSettings: PageSettings;

export const settings = greenroomSettings;

// These built-ins are saved before the app runs, because apps and their test tools replace them.
export const nativeSetTimeout = setTimeout.bind(window);
export const now = performance.now.bind(performance);
export const stringify = JSON.stringify;
export const listen = EventTarget.prototype.addEventListener.bind(window) as typeof window.addEventListener;
const requestFrame = requestAnimationFrame.bind(window);
const debug = console.debug.bind(console);

export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestFrame(() => nativeSetTimeout(resolve));
    nativeSetTimeout(resolve, ANIMATION_FRAME_TIMEOUT_MS);
  });
}

/** A console message reaches the driver in order with the page's requests, and needs no reply. */
export function report<Kind extends keyof Reports>(kind: Kind, value: Reports[Kind]): void {
  debug(settings.marker + stringify({ kind, value }));
}

/** Wraps a method in a proxy, which keeps its name, its length and its native toString. */
export function intercept<Owner, Key extends keyof Owner>(
  owner: Owner,
  key: Key,
  around: (args: unknown[], proceed: (args: unknown[]) => unknown, self: unknown) => unknown,
): void {
  const original = owner[key] as (...args: unknown[]) => unknown;
  owner[key] = new Proxy(original, {
    apply: (target, self, args) => around(args, (changed) => Reflect.apply(target, self, changed), self),
  }) as Owner[Key];
}
