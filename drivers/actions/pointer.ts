import { describeTarget, type Target } from '../../manifests/target.ts';
import { WAIT_FOR_FACTOR } from '../../manifests/timeouts.ts';
import { isDirection } from '../../manifests/trail.ts';
import { ActionError } from '../driver.ts';
import type { Screen } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { descendants, treeOf } from '../screen/tree.ts';
import { type Action, type ActionContext, ONE_TARGET } from './context.ts';
import { clickNode, ensureActionable, scrollUntil, withTarget } from './locate.ts';
import { restoreTypedValues } from './typing.ts';

async function clickOn(context: ActionContext, target: Target, count: 1 | 2): Promise<void> {
  await restoreTypedValues(context);
  await withTarget(context, target, count === 1 ? 'press' : 'point', async (found) => {
    // The script that resets the form may have run while the target was being waited for.
    if (await restoreTypedValues(context)) throw new ActionError('changed', 'the form was reset');
    await clickNode(context, found, count);
  });
}

export const click: Action<'click'> = {
  ...ONE_TARGET,
  effect: () => 'submits',
  perform: (target, context) => clickOn(context, target, 1),
};

export const doubleClick: Action<'doubleClick'> = {
  ...ONE_TARGET,
  effect: () => 'submits',
  perform: (target, context) => clickOn(context, target, 2),
};

export const hover: Action<'hover'> = {
  ...ONE_TARGET,
  effect: () => 'views',
  perform: (target, context) =>
    withTarget(context, target, 'point', async (found) => {
      await ensureActionable(context, found, 'other');
      await context.driver.hover(found.node);
    }),
};

export const drag: Action<'drag'> = {
  describe: ({ from, to }) => `${describeTarget(from)} to ${describeTarget(to)}`,
  rewrite: ({ from, to }, { target }) => ({ from: target(from), to: target(to) }),
  effect: () => 'edits',
  async perform({ from, to }, context) {
    const source = await withTarget(context, from, 'any', async (found) =>
      ensureActionable(context, found, 'other').then(() => found),
    );
    await withTarget(context, to, 'any', async ({ screen, node }) => {
      // Selected text moves with a drag, as it would through the clipboard.
      if (
        descendants(node).some(({ field }) => field && !/checkbox|radio/.test(field.type)) &&
        context.privacy.secretNodes(screen).length > 0
      )
        throw new ActionError('invalid', 'nothing is dragged into a field on a page that shows a secret');
      // A press and a release on one control are a click, and a drop on a bin is a deletion.
      context.guard.admitClick(source.screen, source.node, 1);
      context.guard.admit({ kind: 'drop', screen, node });
      await context.driver.drag(source.node, node);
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
