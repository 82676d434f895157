import { SETTLE_PAGE_MS } from '../../../manifests/timeouts.ts';
import { sent } from './calls.ts';
import { allRoots, changeCount, loadingTexts, queryEverywhere } from './changes.ts';
import { runPacingTimers } from './early-timers.ts';
import { isShown } from './elements.ts';
import { intercept, nextFrame, now } from './natives.ts';
import { endAction, isReactionPending } from './timers.ts';

const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), .spinner, #spinner';
const BUSY_NAME = /spin|load|skeleton|shimmer|busy/i;
/** A transition of these properties moves nothing and hides nothing, so it is not waited for. */
const PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter|decoration/;

let reactSlices = 0;

/** React works in slices, between which it posts an empty message. Until the last, nothing on the page shows that it is working. */
export function watchReactSlices(): void {
  intercept(MessagePort.prototype, 'postMessage', (args, proceed) => {
    if (args[0] === null) reactSlices++;
    return proceed(args);
  });
}

const signatureOf = (element: Element): string =>
  `${element.localName}.${element.getAttribute('class') ?? ''}#${element.id}`;

function runningAnimations(): Animation[] {
  return allRoots().flatMap((root) => root.getAnimations().filter(({ playState }) => playState === 'running'));
}

const remainingMs = ({ effect, currentTime }: Animation): number =>
  Number(effect?.getComputedTiming().endTime) - Number(currentTime);

function endsSoon(animation: Animation): boolean {
  if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
  return remainingMs(animation) < SETTLE_PAGE_MS.animation;
}

/** An animation that is under way from one state to another shows nothing in between that its two ends do not. */
function canFinishAtOnce(animation: Animation): boolean {
  const { effect, currentTime, playbackRate } = animation;
  const { delay = 0, iterations } = effect?.getComputedTiming() ?? {};
  const isOneWay = iterations === 1 && playbackRate === 1 && (effect as KeyframeEffect).getKeyframes().length <= 2;
  return isOneWay && Number(currentTime) >= delay && remainingMs(animation) < SETTLE_PAGE_MS.animation;
}

/** Finishes animations, and runs the timers that end with them. Says whether timers may be run early again. */
async function skipAhead(animations: Animation[], mayRunTimers: boolean): Promise<boolean> {
  const finishing = animations.filter(canFinishAtOnce);
  const ends = finishing.map((animation) => now() + remainingMs(animation));
  for (const animation of finishing) animation.finish();
  return mayRunTimers && runPacingTimers(ends);
}

function busyIndicators(animations: Animation[]): string[] {
  const spinning = animations.flatMap((animation) => {
    const effect = animation.effect as KeyframeEffect | null;
    if (!effect?.target || effect.getComputedTiming().iterations !== Number.POSITIVE_INFINITY) return [];
    return BUSY_NAME.test(signatureOf(effect.target) + (animation as CSSAnimation).animationName)
      ? [effect.target]
      : [];
  });
  return [...queryEverywhere(BUSY), ...loadingTexts(), ...spinning].filter(isShown).map(signatureOf);
}

/**
 * Resolves after a frame in which nothing changed and nothing is due. `elapsed` is how long the driver has waited so far.
 * Returns the busy indicators that outlasted their timeout. The driver passes them back as `permanent`, to be ignored.
 * Once the step `hasWritten`, a timer may be giving the server time, and so none is run early.
 */
export async function waitForIdle(elapsed: number, permanent: string[], hasWritten: boolean): Promise<string[]> {
  const [start, writesBefore] = [now(), sent.writes];
  let mayRunTimers = !hasWritten;
  for (;;) {
    const before = changeCount() + reactSlices;
    await nextFrame();
    const hasChanged = changeCount() + reactSlices !== before;
    const isWithin = (kind: keyof typeof SETTLE_PAGE_MS): boolean =>
      now() - start + (kind === 'busy' ? elapsed : 0) < SETTLE_PAGE_MS[kind];
    const animations = runningAnimations();
    const busy = busyIndicators(animations).filter((signature) => !permanent.includes(signature));
    const isActive =
      (hasChanged && isWithin('mutation')) ||
      (document.readyState !== 'complete' && isWithin('load')) ||
      (isReactionPending() && isWithin('timer')) ||
      (animations.some(endsSoon) && isWithin('animation')) ||
      (busy.length > 0 && isWithin('busy'));
    if (!isActive) {
      endAction();
      return busy;
    }
    // After a frame with no change, whatever text is about to be hidden has been seen.
    if (!hasChanged) mayRunTimers = await skipAhead(animations, mayRunTimers && sent.writes === writesBefore);
  }
}
