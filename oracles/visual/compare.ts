import type { WalkContext } from '../../drivers/actions/context.ts';
import { ActionError } from '../../drivers/driver.ts';
import type { Box } from '../../drivers/inspector.ts';
import { describeRequest } from '../../drivers/requests/record.ts';
import { poll } from '../../drivers/wait.ts';
import type { Comparison } from '../../evidence/handoff.ts';
import { plural } from '../../evidence/reports/wording.ts';
import { baselinePath, MAX_BASELINE_BYTES, sizeOfBaseline } from '../../manifests/baselines.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { OracleValues } from '../../manifests/oracle.ts';
import type { FileSource } from '../../manifests/policy.ts';
import { sha256 } from '../../manifests/sha256.ts';
import { variablesIn } from '../../manifests/template.ts';
import { VISUAL_MS } from '../../manifests/timeouts.ts';
import { type CheckResult, unclear } from '../checks/check.ts';
import { environmentCause } from '../request-causes.ts';
import { areIdentical, around, decode, differenceOf, encode, grown, type Pixels } from './pixels.ts';
import { isDrawnFile, type Shot, takeShot } from './shot.ts';

/** Where one walk's baselines come from, and where its pictures go. */
export interface Baselines {
  goalId: string;
  files: FileSource;
  /** Puts a picture in the bundle, and gives its path there. */
  save(name: string, png: Uint8Array): Promise<string>;
  /** The end of a sentence, with the command that accepts this walk's pictures. */
  howToAccept: string;
}

interface Baseline {
  path: string;
  /** Null if there is no file. */
  digest: string | null;
  pixels?: Pixels;
  /** Why the file cannot be used. */
  problem?: string;
}

/** The last picture of a wait. */
interface Watched {
  shot: Shot;
  baseline: Baseline;
  matches: boolean;
  /** Around what was still changing at the end. */
  moving: Box | undefined;
}

/** Something that moves is seldom caught at both ends of its way. */
const MOVING_MARGIN = 16;

async function readBaseline(path: string, files: FileSource, shot: Shot, isWhole: boolean): Promise<Baseline> {
  const bytes = await files
    .read(path, MAX_BASELINE_BYTES)
    .catch((error: unknown) => (error instanceof InputError ? error : Promise.reject(error)));
  if (!bytes) return { path, digest: null };
  if (bytes instanceof InputError) return { path, digest: null, problem: bytes.message };
  const [digest, size, { width, height }] = [sha256(bytes), sizeOfBaseline(bytes), shot.viewport];
  const unusable = (why: string): Baseline => ({ path, digest, problem: `${path} ${why}.` });
  if (typeof size === 'string') return unusable(size);
  const fits = isWhole
    ? size.width === width && size.height === height
    : size.width <= width + 1 && size.height <= height + 1;
  if (!fits) return unusable(`is ${size.width}×${size.height}, and the viewport is ${width}×${height}`);
  return decode(bytes).then(
    (pixels) => ({ path, digest, pixels }),
    () => unusable('is damaged'),
  );
}

function isCloseEnough(expected: Pixels, actual: Pixels, maxDiff: number, ignored?: Box): boolean {
  if (expected.width !== actual.width || expected.height !== actual.height) return false;
  return (
    areIdentical(expected, actual) ||
    differenceOf(expected, actual, ignored).count <= maxDiff * actual.width * actual.height
  );
}

type Settings = Exclude<OracleValues['screenshot'], string>;

/** Takes pictures until one matches the baseline or, with no baseline, until they stop changing. */
async function watch(
  { name, target, mask = [], maxDiff = 0 }: Settings,
  timeoutMs: number,
  context: WalkContext,
  { goalId, files }: Baselines,
): Promise<Watched | ActionError> {
  let baseline: Baseline | undefined;
  let [previous, moving]: [Pixels?, Box?] = [];
  let [loadedAt, changedAt, taken] = [0, 0, 0];
  const what = `the screenshot ${name}`;
  const { value } = await poll<Watched | ActionError>(context.activity, { what, timeoutMs }, async (waitedMs) => {
    const shot = await takeShot(target, [mask].flat(), context).catch((error: unknown) =>
      error instanceof ActionError ? error : Promise.reject(error),
    );
    if (shot instanceof ActionError)
      return { value: shot, pending: shot.message, retryNow: shot.reason === 'changed' && waitedMs >= timeoutMs };
    baseline ??= await readBaseline(baselinePath(name, goalId, shot.viewport, shot.isDark), files, shot, !target);
    const matches = baseline.pixels !== undefined && isCloseEnough(baseline.pixels, shot.pixels, maxDiff);
    if (shot.loading) {
      [loadedAt, changedAt, taken, previous] = [waitedMs, waitedMs, 0, undefined];
      return {
        value: { shot, baseline, matches, moving },
        pending: `${shot.loading} is loading`,
        timeoutMs: Math.max(timeoutMs, VISUAL_MS.loading),
      };
    }
    const change =
      previous && !areIdentical(previous, shot.pixels) ? differenceOf(previous, shot.pixels).box : undefined;
    if (change || !previous) changedAt = waitedMs;
    // What changes only at first was still being drawn.
    if (taken > 1 && waitedMs - loadedAt > timeoutMs / 2) moving = around(moving, change);
    [previous, taken] = [shot.pixels, taken + 1];
    const isStill = waitedMs - changedAt >= VISUAL_MS.still;
    const isOver = matches || (isStill && !baseline.pixels);
    return {
      value: {
        shot,
        baseline,
        matches,
        moving: isOver || waitedMs - changedAt > timeoutMs / 3 + VISUAL_MS.still ? undefined : moving,
      },
      pending: isOver ? undefined : baseline.pixels ? 'it differs from its baseline' : 'it has yet to stay the same',
      // A busy machine may have time for only one picture, and that cannot show whether the page is at rest.
      timeoutMs: taken < 3 ? Infinity : loadedAt + timeoutMs,
    };
  });
  return value;
}

const describeBox = ({ x, y, width, height }: Box): string => `${width}×${height} pixels at x ${x}, y ${y}`;

/** Why a picture that matches no baseline may not be how the app looks. */
function doubtAbout(
  { shot, baseline, moving }: Watched,
  maxDiff: number,
  { activity }: WalkContext,
): string | undefined {
  if (shot.loading) return `${shot.loading} was still loading`;
  const lost = activity.requests.find(
    (request) =>
      isDrawnFile(request) && (environmentCause(request) || (request.party !== 'app' && (request.status ?? 0) >= 500)),
  );
  if (lost) return `${describeRequest(lost)} did not load, so the page may not look as it should`;
  const isAllMoving =
    moving && (!baseline.pixels || isCloseEnough(baseline.pixels, shot.pixels, maxDiff, grown(moving, MOVING_MARGIN)));
  return isAllMoving ? `an area of ${describeBox(moving)} keeps changing. Name what is there under "mask"` : undefined;
}

export async function compareScreenshot(
  wanted: OracleValues['screenshot'],
  timeoutMs: number,
  context: WalkContext,
  baselines: Baselines,
): Promise<CheckResult> {
  const settings = typeof wanted === 'string' ? { name: wanted } : wanted;
  const uncaptured = variablesIn(settings).find((name) => context.data.variables.get(name)?.value === undefined);
  if (uncaptured) return unclear(`{{${uncaptured}}} has no value`);
  const watched = await watch(context.data.forMatching(settings), timeoutMs, context, baselines);
  if (watched instanceof ActionError)
    return { holds: false, unclear: watched.reason !== 'absent', observed: watched.message };
  const { name, maxDiff = 0 } = settings;
  const { shot, matches, baseline } = watched;
  const { path, pixels: expected, problem } = baseline;
  const save = async (kind: string, pixels: Pixels): Promise<string> =>
    baselines.save(`${name}-${kind}`, await encode(pixels));
  const actualImage = await save('actual', shot.pixels);
  const comparison: Comparison = { name, baseline: path, actualImage };
  if (matches) return { holds: true, observed: `it matches ${path}`, comparisons: [comparison] };

  const difference = expected && differenceOf(expected, shot.pixels);
  const doubt = doubtAbout(watched, maxDiff, context);
  const comparisons = [
    {
      ...comparison,
      ...(difference && {
        expectedImage: await save('expected', expected),
        diffImage: await save('difference', difference.picture),
      }),
      ...(!doubt && { proposed: actualImage, replaces: baseline.digest }),
    },
  ];
  if (doubt) return { ...unclear(doubt), comparisons };
  if (!difference) {
    const observed = problem
      ? `${problem} Restore the file. To replace it with this walk's picture, ${baselines.howToAccept}`
      : `There is no baseline ${path}. Look at the picture in the report. If it is right, ${baselines.howToAccept}`;
    return { ...unclear(observed), baselineCause: problem ? 'invalid_baseline' : 'no_baseline', comparisons };
  }
  const { width, height } = shot.pixels;
  const share = ((100 * difference.count) / (width * height)).toPrecision(2);
  const found =
    expected.width === width && expected.height === height && difference.box
      ? `${plural(difference.count, 'pixel')} (${Number(share)}%) changed, within ${describeBox(difference.box)}`
      : `it is ${width}×${height}, and was ${expected.width}×${expected.height}`;
  return { holds: false, observed: `${found}. If that is intended, ${baselines.howToAccept}`, comparisons };
}
