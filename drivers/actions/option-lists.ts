import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { lowerName, phrasePattern, plainQuotes } from '../screen/text.ts';
import { descendants, focusedNode, isPressable, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { innermost, namesItem, nearestTo, wholeTextMatches } from '../screen/within.ts';
import type { ActionContext } from './context.ts';
import { appearedSince, clickNode, type Found, retry } from './locate.ts';
import { setOpenEntry } from './open-entry.ts';
import { scrollUntil } from './scroll-search.ts';

const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem', 'radio']);
const MAX_OPTIONS_NAMED = 12;
/** A widget keeps its input, its chosen value and its list within this many containers. */
export const WIDGET_LEVELS = 3;

/** Sets the levels of a cascading list apart, as in "Europe / Porto". */
const LEVEL_SEPARATOR = / [/>›] /;

const isOption = ({ role }: ScreenNode): boolean => OPTION_ROLES.has(role);
/** An option, or one of a group of buttons that stay pressed. */
export const isChoice = (node: ScreenNode): boolean =>
  isOption(node) || (node.role === 'button' && node.checked !== undefined);

export function noSuchOption(label: string, known: string[]): ActionError {
  const among = known.length > 0 ? ` among: ${known.slice(0, MAX_OPTIONS_NAMED).join(', ')}` : '';
  return new ActionError('absent', `there is no option "${label}"${among}`);
}

/** Options have a role in a well-made widget. In others, they are the text that opening it brought up. */
function optionsNamed(screen: Screen, label: string, opened: Found): ScreenNode[] {
  const tree = treeOf(screen);
  const list = tree.byRef(opened.node.ref);
  const isFresh = appearedSince(opened);
  const named = tree.nodes.filter(
    (node) => isChoice(node) && [nameOf(node), textOf(node)].some((name) => lowerName(name) === lowerName(label)),
  );
  const own = list ? named.filter((node) => tree.pathToRoot(node).includes(list)) : [];
  if (own.length > 0) return own;
  if (named.some(isFresh)) return named.filter(isFresh);
  // A widget may copy what is typed into a text beside its input, to measure it.
  const isCopy = (node: ScreenNode): boolean =>
    list?.value === label && node.role === 'text' && tree.parentOf(node) === tree.parentOf(list);
  const matches = wholeTextMatches(screen, label).filter((node) => !node.field && !isCopy(node));
  const texts = matches.filter(isFresh);
  const inOptions = texts.filter((node) => tree.pathToRoot(node).some(isOption));
  if (texts.length > 0) return inOptions.length > 0 ? inOptions : texts;
  // Nodes from before the click count only if they are in a list that was already open.
  const wasOpen = list && (opened.node.expanded || opened.node.focused || !opened.node.role.endsWith('box'));
  if (!wasOpen || named.length > 0 || !opened.node.expanded) return wasOpen ? nearestTo(tree, [list], named) : [];
  const isListed = (node: ScreenNode): unknown =>
    node.clickable && tree.parentOf(node)?.children?.every(({ clickable }) => clickable);
  return matches.filter((node) => tree.pathToRoot(node).slice(0, 2).some(isListed));
}

/** The suggestions that hold what was typed. One is the choice only if the text is a whole part of it, and no mere echo. */
function suggestionsHolding(screen: Screen, label: string, opened: Found): ScreenNode[] {
  const tree = treeOf(screen);
  const pattern = phrasePattern(label);
  const wordsOf = (node: ScreenNode): string => plainQuotes(textOf(node));
  const fresh = tree.nodes.filter(appearedSince(opened)).filter((node) => tree.closest(node, isPressable));
  const items = fresh.some(isOption) ? fresh.filter(isOption) : fresh;
  const holding = innermost(items.filter((node) => pattern.test(wordsOf(node))));
  const [only, another] = holding;
  if (!only || another) return holding;
  const [before, after] = wordsOf(only).split(pattern);
  const isEchoOrPart = /["']$|\p{L}-$/u.test(before ?? '') || /^-\p{L}/u.test(after ?? '');
  return namesItem(wordsOf(only), label) && !isEchoOrPart ? holding : [];
}

/** A long list shows the option only once it is typed into its search field, or scrolled to. */
async function revealOption(
  context: ActionContext,
  screen: Screen,
  opened: Found,
  label: string,
): Promise<'typed' | 'scrolled' | undefined> {
  const tree = treeOf(screen);
  const isFresh = appearedSince(opened);
  const widget = tree.byRef(opened.node.ref);
  const near = widget ? descendants(tree.pathToRoot(widget)[widget.field ? 0 : 1] ?? widget) : [];
  const filter = tree.nodes.find(
    (node) =>
      node.value !== undefined &&
      node.field &&
      !node.field.readonly &&
      !node.field.options &&
      (isFresh(node) || (node.focused && near.includes(node))),
  );
  const list = tree.nodes.find((node) => node.scrollable && (isFresh(node) || node === widget));
  if (filter) await context.driver.type(filter, label, 'by-key');
  else if (list) await scrollUntil(context, (next) => optionsNamed(next, label, opened).length > 0, list);
  await context.driver.settle();
  return filter ? 'typed' : list && 'scrolled';
}

/** A list of several choices stays open, and is closed with Escape if it is in a later step's way. */
function closeWhenInTheWay(context: ActionContext, opened: Found, optionRef: number): void {
  setOpenEntry(context, {
    isLeftFor: (screen, _node, isCovered) =>
      isCovered &&
      treeOf(screen).byRef(optionRef) !== undefined &&
      treeOf(screen).byRef(opened.node.ref)?.expanded === true,
    async finish({ driver, guard }) {
      const screen = await driver.observe();
      guard.admit({ kind: 'keys', screen, node: focusedNode(screen), keys: ['Escape'] });
      await driver.press('Escape');
    },
  });
}

/** Clicks an option of the list that `opened` has just brought up. Gives its ref, and the label of its last level. */
export async function chooseFromList(
  context: ActionContext,
  opened: Found,
  label: string,
): Promise<{ ref: number; label: string }> {
  const { driver } = context;
  const [level = label] = label.split(LEVEL_SEPARATOR);
  let search: Awaited<ReturnType<typeof revealOption>>;
  await driver.settle();
  const chosen = await retry(context, `the option "${label}"`, async (screen) => {
    const whole = optionsNamed(screen, label, opened);
    const parents = whole.length === 0 && level !== label ? optionsNamed(screen, level, opened) : [];
    const named = [...whole, ...parents];
    const [option, another] =
      named.length === 0 && search === 'typed' ? suggestionsHolding(screen, label, opened) : named;
    if (another) throw new ActionError('ambiguous', `more than one option is "${label}"`);
    if (!option) {
      search ??= await revealOption(context, screen, opened, label);
      const offered = treeOf(screen).nodes.filter(isOption);
      const own = offered.filter(
        (node) => node.role !== 'radio' || treeOf(screen).closest(node, ({ ref }) => ref === opened.node.ref),
      );
      throw noSuchOption(label, own.map(nameOf));
    }
    // In a multiple-choice list, clicking a selected option would deselect it.
    const isChosen =
      option.checked || (option.selected && treeOf(screen).closest(option, ({ isMultiple }) => isMultiple));
    if (!isChosen || parents.length > 0) await clickNode(context, { screen, node: option });
    return { ref: option.ref, isParent: parents.length > 0 };
  });
  if (chosen.isParent) return chooseFromList(context, opened, label.slice(level.length).replace(LEVEL_SEPARATOR, ''));
  closeWhenInTheWay(context, opened, chosen.ref);
  return { ref: chosen.ref, label };
}
