import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import { radiosOf } from '../screen/composite-fields.ts';
import { controlFor, nextAfter } from '../screen/related-fields.ts';
import type { ScreenNode } from '../screen/screen.ts';
import { FITS_USE, findTargets } from '../screen/targets.ts';
import { cleanName, lowerName, phrasePattern } from '../screen/text.ts';
import { descendants, isControl, isField, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { type Action, type ActionContext, ONE_TARGET } from './context.ts';
import { clickNode, confirmEffect, ensureActionable, type Found, withTarget } from './locate.ts';
import { chooseFromList, isChoice, noSuchOption, WIDGET_LEVELS } from './option-lists.ts';
import { rate, starsFor } from './ratings.ts';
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
  if (isControl(node) || descendants(node).some(isChoice)) return node;
  const isCaption = treeOf(screen)
    .pathToRoot(node)
    .slice(0, 2)
    .some(({ role }) => role === 'label');
  const next = nextAfter(screen, node);
  const [first, second] = radiosOf(screen, node);
  const group = first && treeOf(screen).closest(first, (outer) => descendants(outer).some((inner) => inner === second));
  if (group) return group;
  return controlFor(screen, node, isField) ?? (next && (isCaption || isControl(next)) ? next : node);
}

/** A custom list may show its choice beside its input. While the list is open, its option and the typed search do not count. */
export function showsChoice({ screen, node }: Found, label: string, optionRef?: number): boolean {
  if (node.field?.options) return lowerName(`, ${node.value}, `).includes(`, ${lowerName(label)},`);
  const tree = treeOf(screen);
  const option = optionRef === undefined ? undefined : tree.byRef(optionRef);
  if (option && tree.pathToRoot(option).some(({ selected, checked }) => selected || checked)) return true;
  if (option?.checked === false && tree.pathToRoot(option).includes(node)) return false;
  const around = tree.pathToRoot(node).slice(0, WIDGET_LEVELS).at(-1) ?? node;
  const textBeside = (inner: ScreenNode): string =>
    inner.ref === optionRef || (option && inner.field && inner.focused && inner.value === label)
      ? ''
      : (inner.value ?? inner.children?.map(textBeside).join(' ') ?? textOf(inner));
  // "Lot 15" does not show that "Lot 1" was chosen.
  return [nameOf(node), textBeside(around)].some((shown) => phrasePattern(lowerName(label)).test(lowerName(shown)));
}

/** Picks from a native list, or opens any other. It does nothing unless it can do that, so it may be tried again. */
async function startChoice(context: ActionContext, list: Found, label: string): Promise<void> {
  const { options, suggests } = list.node.field ?? {};
  if (!options && !suggests) {
    if (!list.node.expanded && !descendants(list.node).some(isChoice)) await clickNode(context, list);
    return;
  }
  const exact = options?.findIndex((option) => cleanName(option) === cleanName(label)) ?? -1;
  const index = exact >= 0 ? exact : (options?.findIndex((option) => lowerName(option) === lowerName(label)) ?? -1);
  if (options && index < 0) throw noSuchOption(label, options);
  await ensureActionable(context, list, 'enter');
  context.guard.admit({ kind: 'choice', ...list, option: options?.[index] ?? label });
  await (options ? context.driver.choose(list.node, index) : typeInto(context, list.node, label));
}

/** Says whether the list then shows the choice. */
async function finishChoice(context: ActionContext, list: Found, label: string): Promise<boolean> {
  const { options, suggests } = list.node.field ?? {};
  if (suggests) return true;
  const chosen = options ? undefined : await chooseFromList(context, list, label);
  return confirmEffect(context, list.node, (now) => showsChoice(now, chosen?.label ?? label, chosen?.ref));
}

/** Chooses in a list that has already been found. The caller reads the choice back. */
export async function chooseIn(context: ActionContext, list: Found, label: string): Promise<void> {
  await startChoice(context, list, label);
  await finishChoice(context, list, label);
}

/** `otherwise` is offered the match first, and gives the rest of its work if it takes it. */
export async function chooseOption(
  context: ActionContext,
  target: Target,
  template: string,
  otherwise?: (match: Found) => Promise<(() => Promise<void>) | undefined>,
): Promise<void> {
  const label = context.data.text(template);
  const rest = await withTarget(context, target, 'fill', async (match) => {
    const other = await otherwise?.(match);
    if (other) return other;
    const list = { screen: match.screen, node: listAt(match) };
    const stars = starsFor(match, label);
    if (stars) return rate(context, match.screen, stars, Number(label));
    await startChoice(context, list, label);
    return async (): Promise<void> => {
      if (!(await finishChoice(context, list, label)))
        throw new ActionError('rejected', `${describeTarget(target)}: it does not show "${label}" as chosen`);
      if (list.node.field?.options)
        context.typed.push({ target, redo: (again) => chooseOption(again, target, template) });
    };
  });
  await rest();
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
