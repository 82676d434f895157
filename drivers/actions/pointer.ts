import {
  describePointerTarget,
  describeTarget,
  joinPointerTarget,
  type PointerTarget,
  splitPointerTarget,
} from '../../manifests/target.ts';
import { WAIT_FOR_FACTOR } from '../../manifests/timeouts.ts';
import { isDirection } from '../../manifests/trail.ts';
import { ActionError } from '../driver.ts';
import type { Screen } from '../screen/screen.ts';
import { findTargets, type TargetUse } from '../screen/targets.ts';
import { descendants, treeOf } from '../screen/tree.ts';
import { type Action, ONE_TARGET, type Rewrite } from './context.ts';
import { clickNode, ensureActionable, judgedNodes, withTarget } from './locate.ts';
import { scrollUntil } from './scroll-search.ts';
import { restoreTypedValues } from './typing.ts';

/** Healing and recording replace the target, and keep the point and the keys. */
function rewritePointerTarget(value: PointerTarget, rewrite: Rewrite): PointerTarget {
  const { target, options } = splitPointerTarget(value);
  return joinPointerTarget(rewrite.target(target), options);
}

const POINTER_TARGET = { describe: describePointerTarget, rewrite: rewritePointerTarget };

function clicking<Kind extends 'click' | 'doubleClick' | 'rightClick'>(
  use: TargetUse,
  count: 1 | 2,
  button?: 'right',
): Action<Kind> {
  return {
    ...POINTER_TARGET,
    effect: () => 'submits',
    async perform(value, context) {
      const { target, options } = splitPointerTarget(value);
      await restoreTypedValues(context);
      await withTarget(context, target, use, async (found) => {
        // The script that resets the form may have run while the target was being waited for.
        if (await restoreTypedValues(context)) throw new ActionError('changed', 'the form was reset');
        await clickNode(context, found, count, { ...options, button });
      });
    },
  };
}

export const click = clicking<'click'>('press', 1);
export const doubleClick = clicking<'doubleClick'>('point', 2);
/** Some controls act on a press of any button, so the guard judges it as it does a click. */
export const rightClick = clicking<'rightClick'>('point', 1, 'right');

export const hover: Action<'hover'> = {
  ...POINTER_TARGET,
  effect: () => 'views',
  perform(value, context) {
    const { target, options } = splitPointerTarget(value);
    return withTarget(context, target, 'point', async (found) => {
      await ensureActionable(context, found, 'other', options.at);
      await context.driver.hover(found.node, options.at);
    });
  },
};

export const drag: Action<'drag'> = {
  describe: ({ from, to }) => `${describePointerTarget(from)} to ${describePointerTarget(to)}`,
  rewrite: ({ from, to }, rewrite) => ({
    from: rewritePointerTarget(from, rewrite),
    to: rewritePointerTarget(to, rewrite),
  }),
  effect: () => 'edits',
  async perform(value, context) {
    const [from, to] = [splitPointerTarget(value.from), splitPointerTarget(value.to)];
    const at = { from: from.options.at, to: to.options.at };
    // The pointer may bring up a control at the point, which the guard must see.
    if (at.from) await hover.perform(value.from, context).then(() => context.driver.settle());
    const source = await withTarget(context, from.target, 'any', async (found) => ({
      ...found,
      inner: await ensureActionable(context, found, 'other', at.from),
    }));
    await withTarget(context, to.target, 'any', async ({ screen, node }) => {
      // Selected text moves with a drag, as it would through the clipboard.
      if (
        descendants(node).some(({ field }) => field && !/checkbox|radio/.test(field.type)) &&
        context.privacy.secretNodes(screen).length > 0
      )
        throw new ActionError('invalid', 'nothing is dragged into a field on a page that shows a secret');
      const inner = at.to ? await ensureActionable(context, { screen, node }, 'other', at.to) : node;
      // A press and a release on one control are a click, and a drop on a bin is a deletion.
      for (const under of judgedNodes(context, source, source.inner)) context.guard.admitClick(source.screen, under, 1);
      for (const under of judgedNodes(context, { screen, node }, inner))
        context.guard.admit({ kind: 'drop', screen, node: under });
      await context.driver.drag(source.node, node, at);
    });
  },
};

export const scroll: Action<'scroll'> = {
  describe: (value) => (typeof value === 'object' && 'direction' in value ? value.direction : describeTarget(value)),
  rewrite(value, { target }) {
    if (typeof value === 'object' && 'direction' in value)
      return value.within ? { ...value, within: target(value.within) } : value;
    return isDirection(value) ? value : target(value);
  },
  effect: () => 'views',
  async perform(value, context) {
    const { driver, data } = context;
    const spec = isDirection(value) ? { direction: value } : value;
    if (typeof spec === 'string' || !('direction' in spec)) {
      const isThere = (screen: Screen): boolean => findTargets(screen, data.forMatching(spec)).length > 0;
      if (!isThere(await driver.observe())) await scrollUntil(context, isThere);
      return withTarget(context, spec, 'any', async ({ node }) => void (await driver.aim(node, 'other')));
    }
    const { direction } = spec;
    if ('within' in spec && spec.within)
      return withTarget(context, spec.within, 'any', async ({ node }) => void (await driver.scroll(direction, node)));
    if (await driver.scroll(direction)) return;
    // In many apps the page is fixed, and one pane scrolls.
    const pane = treeOf(await driver.observe()).nodes.findLast(({ scrollable }) => scrollable);
    if (pane) await driver.scroll(direction, pane);
  },
};

export const waitFor: Action<'waitFor'> = {
  ...ONE_TARGET,
  effect: () => 'views',
  async perform(target, context) {
    const timeoutMs = context.timeoutMs * WAIT_FOR_FACTOR;
    const first = typeof target === 'string' ? { name: target } : target;
    await withTarget({ ...context, timeoutMs }, { nth: 0, ...first }, 'any', async () => undefined);
  },
};
