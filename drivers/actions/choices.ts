import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import { controlFor, nextAfter } from '../screen/related-fields.ts';
import type { ScreenNode } from '../screen/screen.ts';
import { FITS_USE, findTargets } from '../screen/targets.ts';
import { cleanName, lowerName } from '../screen/text.ts';
import { descendants, isControl, isField, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { type Action, type ActionContext, ONE_TARGET } from './context.ts';
import { clickNode, confirmEffect, ensureActionable, type Found, withTarget } from './locate.ts';
import { chooseFromList, isOption, noSuchOption, WIDGET_LEVELS } from './option-lists.ts';
import { typeInto } from './typing.ts';

function toggleAt({ screen, node }: Found): ScreenNode | undefined {
  return controlFor(screen, node, FITS_USE.toggle);
}

export async function setToggle(context: ActionContext, target: Target, wanted: boolean): Promise<void> {
  const toggle = await withTarget(context, target, 'toggle', async (found) => {
    const node = toggleAt(found);
    if (node?.checked === undefined) throw new ActionError('absent', 'it is not a checkbox, radio button or switch');
    if (node.checked !== wanted) await clickNode(context, { screen: found.screen, node });
    return node;
  });
  // A filtered list may reuse the element for its next row, so the row must still be the same one.
  const isSet = ({ screen, node }: Found): boolean =>
    node.checked === wanted ||
    !findTargets(screen, context.data.forMatching(target), 'toggle').some(
      (match) => toggleAt({ screen, node: match }) === node,
    );
  if (!(await confirmEffect(context, toggle, isSet)))
    throw new ActionError('rejected', `${describeTarget(target)}: it did not stay ${wanted ? 'checked' : 'unchecked'}`);
  context.typed.push({ target, redo: (again) => setToggle(again, target, wanted) });
}

/** A list with no role has no name either, so it goes by the caption before it. */
function listAt({ screen, node }: Found): ScreenNode {
  if (isControl(node) || descendants(node).some(isOption)) return node;
  const isCaption = treeOf(screen)
    .pathToRoot(node)
    .slice(0, 2)
    .some(({ role }) => role === 'label');
  const next = nextAfter(screen, node);
  return controlFor(screen, node, isField) ?? (next && (isCaption || isControl(next)) ? next : node);
}

/** A custom list may show its choice beside its input. The option's own text in a list that is still open does not count. */
function showsChoice({ screen, node }: Found, label: string, optionRef: number | undefined): boolean {
  if (node.field?.options) return lowerName(`, ${node.value}, `).includes(`, ${lowerName(label)},`);
  const tree = treeOf(screen);
  const option = optionRef === undefined ? undefined : tree.byRef(optionRef);
  if (option && tree.pathToRoot(option).some(({ selected, checked }) => selected || checked)) return true;
  const around = tree.pathToRoot(node).slice(0, WIDGET_LEVELS).at(-1) ?? node;
  const textBeside = (inner: ScreenNode): string =>
    inner.ref === optionRef ? '' : (inner.value ?? inner.children?.map(textBeside).join(' ') ?? textOf(inner));
  return [nameOf(node), textBeside(around)].some((shown) => lowerName(shown).includes(lowerName(label)));
}

export async function chooseOption(context: ActionContext, target: Target, template: string): Promise<void> {
  const label = context.data.text(template);
  const found = await withTarget(context, target, 'fill', async (match) => {
    const list = { screen: match.screen, node: listAt(match) };
    const options = list.node.field?.options;
    if (list.node.field?.suggests) {
      await ensureActionable(context, list, 'enter');
      context.guard.admit({ kind: 'choice', ...list, option: label });
      return typeInto(context, list.node, label).then(() => undefined);
    }
    if (!options) {
      if (!list.node.expanded && !descendants(list.node).some(isOption)) await clickNode(context, list);
      return list;
    }
    const exact = options.findIndex((option) => cleanName(option) === cleanName(label));
    const index = exact >= 0 ? exact : options.findIndex((option) => lowerName(option) === lowerName(label));
    if (index < 0) throw noSuchOption(label, options);
    await ensureActionable(context, list, 'enter');
    context.guard.admit({ kind: 'choice', ...list, option: options[index] ?? label });
    await context.driver.choose(list.node, index);
    return list;
  });
  if (!found) return;
  const optionRef = found.node.field?.options ? undefined : await chooseFromList(context, found, label);
  if (!(await confirmEffect(context, found.node, (now) => showsChoice(now, label, optionRef))))
    throw new ActionError('rejected', `${describeTarget(target)}: it does not show "${label}" as chosen`);
  if (optionRef === undefined) context.typed.push({ target, redo: (again) => chooseOption(again, target, template) });
}

export const check: Action<'check'> = {
  ...ONE_TARGET,
  effect: () => 'edits',
  perform: (target, context) => setToggle(context, target, true),
};
export const uncheck: Action<'uncheck'> = {
  ...ONE_TARGET,
  effect: () => 'edits',
  perform: (target, context) => setToggle(context, target, false),
};
