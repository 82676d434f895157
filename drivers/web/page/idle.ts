import { SETTLE_PAGE_MS } from '../../../manifests/timeouts.ts';
import { allRoots, loadingTexts, queryEverywhere, screenVersion } from './changes.ts';
import { isShown } from './elements.ts';
import { nextFrame, now } from './natives.ts';
import { endAction, isReactionPending } from './timers.ts';

const BUSY = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), progress:not([value]), .spinner, #spinner';
const BUSY_NAME = /spin|load|skeleton|shimmer|busy/i;
/** A transition of these properties moves nothing and hides nothing, so it is not waited for. */
const PAINT_ONLY = /color|shadow|outline|border|background|fill|stroke|filter|decoration/;

const signatureOf = (element: Element): string =>
  `${element.localName}.${element.getAttribute('class') ?? ''}#${element.id}`;

function runningAnimations(): Animation[] {
  return allRoots().flatMap((root) => root.getAnimations().filter(({ playState }) => playState === 'running'));
}

function endsSoon(animation: Animation): boolean {
  if (animation instanceof CSSTransition && PAINT_ONLY.test(animation.transitionProperty)) return false;
  return (
    Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime) < SETTLE_PAGE_MS.animation
  );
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
 */
export async function waitForIdle(elapsed: number, permanent: string[]): Promise<string[]> {
  const start = now();
  for (;;) {
    const before = screenVersion();
    await nextFrame();
    const isWithin = (kind: keyof typeof SETTLE_PAGE_MS): boolean =>
      now() - start + (kind === 'busy' ? elapsed : 0) < SETTLE_PAGE_MS[kind];
    const animations = runningAnimations();
    const busy = busyIndicators(animations).filter((signature) => !permanent.includes(signature));
    const isActive =
      (screenVersion() !== before && isWithin('mutation')) ||
      (document.readyState !== 'complete' && isWithin('load')) ||
      (isReactionPending() && isWithin('timer')) ||
      (animations.some(endsSoon) && isWithin('animation')) ||
      (busy.length > 0 && isWithin('busy'));
    if (isActive) continue;
    endAction();
    return busy;
  }
}
