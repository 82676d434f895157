import { describeTarget, type Point, type Target } from '../../manifests/target.ts';
import { POLL_MS } from '../../manifests/timeouts.ts';
import { ActionError, type ClickOptions, type Purpose } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import type { TargetUse } from '../screen/targets.ts';
import { isControl, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { anchorsOf, namesItem } from '../screen/within.ts';
import { poll } from '../wait.ts';
import type { ActionContext } from './context.ts';
import { hoverFirst } from './hover-search.ts';
import { finishOpenEntry } from './open-entry.ts';
import { mayHover, TargetSearch } from './target-search.ts';

/** More matches than this are the rows of a list, and not hidden copies of one control. */
const MAX_RIVALS = 10;
const WORTH_WAITING = new Set<ActionError['reason']>(['absent', 'ambiguous', 'unreachable', 'covered', 'changed']);

export interface Found {
  screen: Screen;
  node: ScreenNode;
}

/** Returns a test for the nodes that have appeared since something was found, as a popup's do after a click. */
export function appearedSince({ screen }: Found): (node: ScreenNode) => boolean {
  return ({ ref }) => !treeOf(screen).byRef(ref);
}

/** A native dialog pauses the page, so only the step that answers it can be taken. */
export function requireNoDialog({ dialog }: Screen): void {
  if (dialog) throw new ActionError('invalid', `a dialog asks "${dialog.message}". Accept or dismiss it first`);
}

/**
 * Calls `attempt` with each new screen until it throws no ActionError, so it may throw one only before it has had an
 * effect. `search` looks further for what is absent, and says whether it found it.
 */
export async function retry<Result>(
  { driver, activity, timeoutMs }: ActionContext,
  what: string,
  attempt: (screen: Screen) => Promise<Result>,
  search?: (waitedMs: number) => Promise<boolean>,
): Promise<Result> {
  const options = { what, timeoutMs, pause: () => driver.waitForChange(POLL_MS) };
  const { value } = await poll<Result | ActionError>(activity, options, async (waitedMs) => {
    try {
      return { value: await attempt(await driver.observe()) };
    } catch (error) {
      if (!(error instanceof ActionError) || !WORTH_WAITING.has(error.reason)) throw error;
      const isFound = error.reason === 'absent' && waitedMs < timeoutMs && (await search?.(waitedMs));
      return { value: error, pending: error.message, retryNow: isFound || error.reason === 'changed' };
    }
  });
  if (value instanceof ActionError) throw value;
  return value;
}

/** Waits until the target is exactly one node and `use` accepts it, on the terms of `retry`. */
export async function withTarget<Result>(
  context: ActionContext,
  target: Target,
  purpose: TargetUse,
  use: (found: Found) => Promise<Result>,
): Promise<Result> {
  const search = new TargetSearch(context, target, purpose);
  let hasHovered = false;
  /** Clears the way to a node that could not be reached, and says whether it did anything. */
  const clearWay = async ({ screen, node }: Found, { reason }: ActionError): Promise<boolean> => {
    if (reason !== 'covered' && reason !== 'unreachable') return false;
    if (await finishOpenEntry(context, screen, node, true)) return true;
    if (!mayHover(context, purpose) || hasHovered || node.disabled) return false;
    hasHovered = true;
    return hoverFirst(context, treeOf(screen).pathToRoot(node).slice(1));
  };
  const attempt = async (screen: Screen): Promise<Result> => {
    const found = await findOne(context, screen, target, search);
    if (await finishOpenEntry(context, screen, found.node, false)) return attempt(await context.driver.observe());
    return use(found).catch(async (error: unknown) => {
      if (error instanceof ActionError && (await clearWay(found, error)))
        return attempt(await context.driver.observe());
      throw error;
    });
  };
  try {
    const result = await retry(context, describeTarget(target), attempt, (waitedMs) => search.next(waitedMs));
    context.expectedRef = undefined;
    return result;
  } catch (error) {
    throw error instanceof ActionError
      ? new ActionError(error.reason, `${describeTarget(target)}: ${error.message}`, { target, use: purpose })
      : error;
  }
}

/** A copy in a shut drawer or under a panel is no second match. */
async function withoutUnseen({ driver }: ActionContext, nodes: ScreenNode[]): Promise<ScreenNode[]> {
  if (nodes.length < 2 || nodes.length > MAX_RIVALS) return nodes;
  const seen = await driver.areSeen?.(
    nodes.map((node) => ({ node, words: node.role === 'text' ? node.name : undefined })),
  );
  return seen?.includes(true) ? nodes.filter((_, index) => seen[index]) : nodes;
}

async function findOne(context: ActionContext, screen: Screen, target: Target, search: TargetSearch): Promise<Found> {
  const { data, expectedRef } = context;
  requireNoDialog(screen);
  data.capture(screen);
  const nodes = await withoutUnseen(context, search.matches(screen));
  const [node] = nodes;
  if (
    expectedRef !== undefined &&
    (nodes.length !== 1 ||
      !node ||
      !treeOf(screen)
        .pathToRoot(node)
        .some(({ ref }) => ref === expectedRef))
  ) {
    throw new ActionError('stale', 'the page has changed since it was read, so nothing was done');
  }
  if (!node) throw new ActionError('absent', 'nothing on the page matches');
  const { within } = typeof target === 'object' ? data.forMatching(target) : {};
  // In a goal that may buy or delete, "Blue mug" must not fall back to the row of "Blue mug XL".
  const isOtherItem = (item: string): boolean =>
    !anchorsOf(screen, item).some((anchor) => namesItem(textOf(anchor) || nameOf(anchor), item));
  if (context.hasGrants && typeof within === 'string' && !search.isInKnownRow && isOtherItem(within))
    throw new ActionError(
      'absent',
      'its "within" is only a part of a longer name. In a goal with grants, write the whole name',
    );
  if (nodes.length > 1) throw new ActionError('ambiguous', `${nodes.length} things on the page match`);
  return { screen, node };
}

/** Makes sure that a user could act on the node now. Gives the control or text at the point, or else the node. */
export async function ensureActionable(
  { driver, onAim }: ActionContext,
  { screen, node }: Found,
  purpose: Purpose,
  at?: Point,
): Promise<ScreenNode> {
  if (
    treeOf(screen)
      .pathToRoot(node)
      .some(({ disabled }) => disabled)
  )
    throw new ActionError('unreachable', 'it is disabled');
  const aim = await driver.aim(node, purpose, at);
  const inner = aim.refsAtPoint ? innerNodeAt({ screen, node }, aim.refsAtPoint) : node;
  await onAim(screen, aim, inner);
  // A long list reuses its elements for other rows as it scrolls.
  if (aim.scrolled && purpose === 'activate' && (await driver.observe()) !== screen)
    throw new ActionError('changed', 'the page changed as it scrolled');
  return inner;
}

function innerNodeAt({ screen, node }: Found, refs: readonly number[]): ScreenNode {
  const { byRef } = treeOf(screen);
  const inside = refs.slice(0, Math.max(0, refs.indexOf(node.ref))).flatMap((ref) => byRef(ref) ?? []);
  return inside.find(isControl) ?? inside.find(({ name }) => name?.trim()) ?? node;
}

/** A press on something inside the target reaches the target too, so the guard judges each that needs a grant of its own. */
export function judgedNodes({ guard }: ActionContext, { screen, node }: Found, inner: ScreenNode): ScreenNode[] {
  const grantsOf = (each: ScreenNode): string[] => guard.recognise(screen, each).map(({ grant }) => grant);
  const needsMore = (one: ScreenNode, other: ScreenNode): boolean =>
    one !== other && grantsOf(one).some((grant) => !grantsOf(other).includes(grant));
  if (!needsMore(node, inner)) return [inner];
  return needsMore(inner, node) ? [node, inner] : [node];
}

/** The only way in which any action clicks, so that none bypasses the guard. */
export async function clickNode(
  context: ActionContext,
  found: Found,
  count: 1 | 2 = 1,
  options: ClickOptions = {},
): Promise<void> {
  const receiver = await ensureActionable(context, found, 'activate', options.at);
  for (const node of judgedNodes(context, found, receiver)) context.guard.admitClick(found.screen, node, count);
  await context.driver.click(found.node, count, { ...options, receiver });
}

/** Whether the node passes `test`, at once or after settling. A node that has gone from the page counts as passing. */
export async function confirmEffect(
  { driver }: ActionContext,
  node: ScreenNode,
  test: (found: Found) => boolean,
): Promise<boolean> {
  const look = async (): Promise<boolean> => {
    const screen = await driver.observe();
    const current = treeOf(screen).byRef(node.ref);
    return !current || screen.dialog !== undefined || test({ screen, node: current });
  };
  if (await look()) return true;
  await driver.settle();
  return look();
}
