// A page can put off an effect without setTimeout. These delays join the timers that are run before a pass.

import { SETTLE_PAGE_MS } from '../../../manifests/timeouts.ts';
import { intercept, listen } from './natives.ts';
import { addLateTimer } from './timers.ts';

const REFRESH = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i;
const knownAnimations = new WeakSet<Animation>();

/** An "Undo" toast often sends its write when its progress bar ends. Settling has already waited for short animations. */
export function addLongAnimations(): void {
  for (const animation of document.getAnimations()) {
    const endTime = Number(animation.effect?.getComputedTiming().endTime);
    if (animation.playState !== 'running' || endTime < SETTLE_PAGE_MS.animation) continue;
    if (!Number.isFinite(endTime) || knownAnimations.has(animation)) continue;
    knownAnimations.add(animation);
    addLateTimer(endTime - Number(animation.currentTime), () => {
      if (animation.playState === 'running') animation.finish();
    });
  }
}

function addRefresh(): void {
  const content = document.querySelector<HTMLMetaElement>('meta[http-equiv=refresh i]')?.content ?? '';
  const [, seconds, address] = REFRESH.exec(content) ?? [];
  const url = address && URL.parse(address, document.baseURI);
  if (url && /^https?:$/.test(url.protocol)) addLateTimer(Number(seconds) * 1000, () => location.replace(url));
}

export function watchOtherDelays(): void {
  listen('DOMContentLoaded', addRefresh, true);
  intercept(Scheduler.prototype, 'postTask', ([callback, options], proceed) => {
    const { delay, ...rest } = Object(options);
    if (!delay) return proceed([callback, options]);
    return new Promise((resolve) => setTimeout(resolve, delay)).then(() => proceed([callback, rest]));
  });
}
