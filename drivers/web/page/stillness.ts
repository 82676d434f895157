// Holds a document still for a picture that is compared with a baseline.

import { allRoots, queryEverywhere } from './changes.ts';
import { nextFrame } from './natives.ts';

const STILL_STYLES = '*,::before,::after{caret-color:transparent!important;image-animation:stopped!important}';

let undo: (() => void)[] = [];

function addStyles(root: Document | ShadowRoot, sheet: CSSStyleSheet): void {
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  undo.push(() => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  });
}

function stopAnimation(animation: Animation): void {
  // One that follows the scroll position is still already.
  if (animation.playState !== 'running' || !(animation.timeline instanceof DocumentTimeline)) return;
  if (animation.playbackRate !== 0 && Number.isFinite(animation.effect?.getComputedTiming().endTime))
    animation.finish();
  else {
    animation.pause();
    animation.currentTime = 0;
    undo.push(() => animation.play());
  }
}

function stopMedia(element: Element): void {
  if (element instanceof SVGSVGElement && !element.animationsPaused()) {
    element.pauseAnimations();
    element.setCurrentTime(0);
    undo.push(() => element.unpauseAnimations());
  } else if (element instanceof HTMLVideoElement && !element.paused) {
    element.pause();
    element.currentTime = 0;
    undo.push(() => void Promise.allSettled([element.play()]));
  }
}

function isLoadingInView(element: Element): boolean {
  const { top, bottom, left, right } = element.getBoundingClientRect();
  const isInView = bottom >= 0 && top <= innerHeight && right >= 0 && left <= innerWidth && element.checkVisibility();
  return isInView && (element instanceof HTMLImageElement ? !element.complete : (element as HTMLVideoElement).seeking);
}

/** It lasts until `release` is called. */
export async function holdStill(): Promise<{ isLoading: boolean; isDark: boolean }> {
  // A constructed sheet is not subject to the page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STILL_STYLES);
  for (const root of allRoots()) addStyles(root, sheet);
  for (const element of queryEverywhere('svg, video')) stopMedia(element);
  // The end of one animation may start another.
  for (let round = 0; round < 2; round++) {
    for (const root of allRoots()) for (const animation of root.getAnimations()) stopAnimation(animation);
    await nextFrame();
  }
  return {
    isLoading: document.fonts.status === 'loading' || queryEverywhere('img, video').some(isLoadingInView),
    isDark: matchMedia('(prefers-color-scheme: dark)').matches,
  };
}

export function release(): void {
  for (const step of undo) step();
  undo = [];
}
