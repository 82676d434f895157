import { describeTarget, type Target } from '../../manifests/target.ts';
import { Miss } from '../driver.ts';
import { bare } from '../screen/phrases.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { descendants, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { wholeTextMatches } from '../screen/within.ts';
import type { Action, ActionContext } from './context.ts';
import { activate, approach, type Found, scrollUntil, withTarget } from './locate.ts';

const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem', 'radio']);
const MAX_OPTIONS_NAMED = 12;

const fold = (text: string): string => bare(text).toLowerCase();

/** Whether what `test` asks of the node comes true, at once or after settling. A node that has gone cannot say no. */
async function readsBack(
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

export async function setToggle(context: ActionContext, target: Target, wanted: boolean): Promise<void> {
  const toggle = await withTarget(context, target, 'toggle', async (found) => {
    if (found.node.checked === undefined) throw new Miss('absent', 'it is not a checkbox, radio button or switch');
    if (found.node.checked !== wanted) await activate(context, found);
    return found.node;
  });
  // A filtered list may reuse the element for its next row, so the row must still be the same one.
  const isSet = ({ screen, node }: Found): boolean =>
    node.checked === wanted || !findTargets(screen, context.data.forMatching(target), 'toggle').includes(node);
  if (!(await readsBack(context, toggle, isSet)))
    throw new Miss('rejected', `${describeTarget(target)}: it did not stay ${wanted ? 'checked' : 'unchecked'}`);
}

function noSuchOption(label: string, known: string[]): Miss {
  return new Miss(
    'absent',
    `there is no option "${label}"${known.length > 0 ? ` among: ${known.slice(0, MAX_OPTIONS_NAMED).join(', ')}` : ''}`,
  );
}

/** Options have a role in a well-made widget. In others, they are the text that opening it brought up. */
function optionsNamed(screen: Screen, label: string, before: Set<number>): ScreenNode[] {
  const named = treeOf(screen).nodes.filter(
    (node) => OPTION_ROLES.has(node.role) && [nameOf(node), textOf(node)].some((name) => fold(name) === fold(label)),
  );
  const fresh = [...named, ...(named.length > 0 ? [] : wholeTextMatches(screen, label))].filter(
    ({ ref, field }) => !before.has(ref) && !field,
  );
  return fresh.length > 0 ? fresh : named;
}

async function chooseFromPopup(context: ActionContext, opened: Found, label: string): Promise<void> {
  const { driver, patienceMs } = context;
  const before = new Set(treeOf(opened.screen).nodes.map(({ ref }) => ref));
  const isThere = (screen: Screen): boolean => optionsNamed(screen, label, before).length > 0;
  await driver.settle();
  let screen = await driver.observe();
  if (!isThere(screen)) {
    const { nodes } = treeOf(screen);
    const filter = nodes.find(({ focused, field }) => focused && field && !field.readonly && !field.options);
    const list = nodes.find(({ scrollable, ref }) => scrollable && !before.has(ref));
    if (filter) await driver.type(filter, label, 'by-key');
    else if (list) await scrollUntil(context, isThere, list);
  }
  for (
    const deadline = Date.now() + patienceMs;
    !isThere(screen) && Date.now() < deadline;
    screen = await driver.observe()
  )
    await driver.settle();
  const [option, another] = optionsNamed(screen, label, before);
  if (!option)
    throw noSuchOption(
      label,
      treeOf(screen)
        .nodes.filter(({ role }) => role === 'option')
        .map(nameOf),
    );
  if (another) throw new Miss('ambiguous', `more than one option is "${label}"`);
  await activate(context, { screen, node: option });
}

export async function chooseOption(context: ActionContext, target: Target, template: string): Promise<void> {
  const label = context.data.text(template);
  const found = await withTarget(context, target, 'fill', async ({ screen, node }) => {
    const options = node.field?.options;
    if (!options) {
      const isOpen = node.expanded || descendants(node).some(({ role }) => OPTION_ROLES.has(role));
      if (!isOpen) await activate(context, { screen, node });
      return { screen, node };
    }
    const exact = options.findIndex((option) => bare(option) === bare(label));
    const index = exact >= 0 ? exact : options.findIndex((option) => fold(option) === fold(label));
    if (index < 0) throw noSuchOption(label, options);
    await approach(context, { screen, node }, 'other');
    await context.driver.choose(node, index);
    return { screen, node };
  });
  if (!found.node.field?.options) await chooseFromPopup(context, found, label);
  // A custom list may show its choice beside its input.
  const showsChoice = ({ screen, node }: Found): boolean =>
    [
      node.value ?? '',
      nameOf(node),
      ...(node.field?.options ? [] : treeOf(screen).lineage(node).slice(0, 3).map(textOf)),
    ].some((shown) => fold(shown).includes(fold(label)));
  if (!(await readsBack(context, found.node, showsChoice)))
    throw new Miss('rejected', `${describeTarget(target)}: it does not show "${label}" as chosen`);
}

export const check: Action<'check'> = {
  describe: describeTarget,
  acts: true,
  perform: (target, context) => setToggle(context, target, true),
};
export const uncheck: Action<'uncheck'> = {
  describe: describeTarget,
  acts: true,
  perform: (target, context) => setToggle(context, target, false),
};
