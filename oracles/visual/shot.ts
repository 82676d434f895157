import type { WalkContext } from '../../drivers/actions/context.ts';
import { ActionError } from '../../drivers/driver.ts';
import type { Box } from '../../drivers/inspector.ts';
import { describeRequest, isOpen, type RequestRecord } from '../../drivers/requests/record.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import type { Size } from '../../manifests/baselines.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { cut, decode, isAllMasked, type Pixels, paintMasks } from './pixels.ts';

/** One masked picture of the viewport, or of a target in it. */
export interface Shot {
  pixels: Pixels;
  viewport: Size;
  isDark: boolean;
  /** What has yet to arrive, and may change the picture. */
  loading: string | undefined;
}

/** Pictures, fonts, styles and frames. */
export const isDrawnFile = ({ kind, party, origin }: RequestRecord): boolean =>
  ['media', 'code', 'frame'].includes(kind) && party !== 'telemetry' && origin !== 'background';

function onlyNode(screen: Screen, target: Target): ScreenNode {
  const [node, another] = findTargets(screen, target);
  if (!node) throw new ActionError('absent', `${describeTarget(target)} is not on the page`);
  if (another) throw new ActionError('ambiguous', `more than one thing matches ${describeTarget(target)}`);
  return node;
}

function inWholePixels({ x, y, width, height }: Box): Box {
  const size = (length: number): number => Math.max(1, Math.round(length));
  return { x: Math.round(x), y: Math.round(y), width: size(width), height: size(height) };
}

/** The targets have their values filled in. Throws an ActionError if there is no picture to compare. */
export async function takeShot(target: Target | undefined, masks: Target[], context: WalkContext): Promise<Shot> {
  const { driver, privacy, activity } = context;
  const screen = await driver.observe();
  if (!driver.inspector || screen.dialog) throw new ActionError('invalid', 'a dialog is open');
  const { png, masked, isDark, isLoading, ...picture } = await driver.inspector.stillPicture(
    (shown) => [...privacy.secretNodes(shown), ...masks.flatMap((mask) => findTargets(shown, mask))],
    target ? onlyNode(screen, target) : undefined,
  );
  const whole = await decode(png);
  paintMasks(whole, masked);
  const box = picture.box && inWholePixels(picture.box);
  const { width, height } = whole;
  // Rounding may take a box one pixel past the edge.
  if (box && (box.x < 0 || box.y < 0 || box.x + box.width > width + 1 || box.y + box.height > height + 1))
    throw new ActionError(
      'invalid',
      `the target is ${box.width}×${box.height}, and does not fit in the ${width}×${height} viewport. Name a smaller one, or set a larger browser.viewport`,
    );
  const pixels = box ? cut(whole, box) : whole;
  if (isAllMasked(pixels)) throw new ActionError('invalid', 'masks cover the whole picture, so it would prove nothing');
  const open = activity.requests.find((request) => isDrawnFile(request) && isOpen(request));
  return {
    pixels,
    viewport: { width, height },
    isDark,
    loading: open ? describeRequest(open) : isLoading ? 'a font or a picture' : undefined,
  };
}
