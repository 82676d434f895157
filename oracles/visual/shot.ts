import type { WalkContext } from '../../drivers/actions/context.ts';
import { ActionError } from '../../drivers/driver.ts';
import type { Box, Inspector } from '../../drivers/inspector.ts';
import { describeRequest, isOpen, type RequestRecord } from '../../drivers/requests/record.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import type { Size } from '../../manifests/baselines.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import { cut, decode, type Pixels, paintMasks } from './pixels.ts';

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

async function boxOf(target: Target, inspector: Inspector, { driver, data }: WalkContext): Promise<Box> {
  const [node, another] = findTargets(await driver.observe(), data.forMatching(target));
  if (!node) throw new ActionError('absent', `${describeTarget(target)} is not on the page`);
  if (another) throw new ActionError('ambiguous', `more than one thing matches ${describeTarget(target)}`);
  const { x, y, width, height } = await inspector.reveal(node);
  const size = (length: number): number => Math.max(1, Math.round(length));
  return { x: Math.round(x), y: Math.round(y), width: size(width), height: size(height) };
}

/** Throws an ActionError if there is no picture to compare. */
export async function takeShot(target: Target | undefined, masks: Target[], context: WalkContext): Promise<Shot> {
  const { driver, privacy, data, activity } = context;
  const { inspector } = driver;
  if (!inspector || (await driver.observe()).dialog) throw new ActionError('invalid', 'a dialog is open');
  // An animation may move the target, so it is measured again once the page is held still.
  const first = target && (await boxOf(target, inspector, context));
  const { png, masked, isDark, isLoading } = await inspector.stillPicture((screen) => [
    ...privacy.secretNodes(screen),
    ...data.forMatching(masks).flatMap((mask) => findTargets(screen, mask)),
  ]);
  const whole = await decode(png);
  paintMasks(whole, masked);
  const box = target && (await boxOf(target, inspector, context));
  if (JSON.stringify(box) !== JSON.stringify(first)) throw new ActionError('changed', 'the target keeps moving');
  const { width, height } = whole;
  // Rounding may take a box one pixel past the edge.
  if (box && (box.x < 0 || box.y < 0 || box.x + box.width > width + 1 || box.y + box.height > height + 1))
    throw new ActionError(
      'invalid',
      `the target is ${box.width}×${box.height}, and does not fit in the ${width}×${height} viewport. Name a smaller one, or set a larger browser.viewport`,
    );
  const open = activity.requests.find((request) => isDrawnFile(request) && isOpen(request));
  return {
    pixels: box ? cut(whole, box) : whole,
    viewport: { width, height },
    isDark,
    loading: open ? describeRequest(open) : isLoading ? 'a font or a picture' : undefined,
  };
}
