import { ActionError } from '../driver.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { lowerName } from '../screen/text.ts';
import { descendants, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { nearestTo, wholeTextMatches } from '../screen/within.ts';
import type { ActionContext } from './context.ts';
import { appearedSince, clickNode, type Found, retry, scrollUntil } from './locate.ts';

const OPTION_ROLES = new Set(['option', 'menuitem', 'menuitemradio', 'menuitemcheckbox', 'treeitem', 'radio']);
const MAX_OPTIONS_NAMED = 12;
/** A widget keeps its input, its chosen value and its list within this many containers. */
export const WIDGET_LEVELS = 3;

export const isOption = ({ role }: ScreenNode): boolean => OPTION_ROLES.has(role);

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
    (node) => isOption(node) && [nameOf(node), textOf(node)].some((name) => lowerName(name) === lowerName(label)),
  );
  const own = list ? named.filter((node) => tree.pathToRoot(node).includes(list)) : [];
  if (own.length > 0) return own;
  if (named.some(isFresh)) return named.filter(isFresh);
  const texts = wholeTextMatches(screen, label).filter((node) => isFresh(node) && !node.field);
  const inOptions = texts.filter((node) => tree.pathToRoot(node).some(isOption));
  if (texts.length > 0) return inOptions.length > 0 ? inOptions : texts;
  // Nodes from before the click count only if they are in a list that was already open.
  const wasOpen = list && (opened.node.expanded || opened.node.focused || !opened.node.role.endsWith('box'));
  return wasOpen ? nearestTo(tree, [list], named) : [];
}

/** A long list shows the option only once it is typed into its search field, or scrolled to. */
async function revealOption(context: ActionContext, screen: Screen, opened: Found, label: string): Promise<boolean> {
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
  return Boolean(filter ?? list);
}

/** Clicks an option of the list that `opened` has just brought up, and gives its ref. */
export async function chooseFromList(context: ActionContext, opened: Found, label: string): Promise<number> {
  let hasSearched = false;
  await context.driver.settle();
  return retry(context, `the option "${label}"`, async (screen) => {
    const [option, another] = optionsNamed(screen, label, opened);
    if (another) throw new ActionError('ambiguous', `more than one option is "${label}"`);
    if (!option) {
      if (!hasSearched) hasSearched = await revealOption(context, screen, opened, label);
      throw noSuchOption(label, treeOf(screen).nodes.filter(isOption).map(nameOf));
    }
    // In a multiple-choice list, clicking a selected option would deselect it.
    if (!option.checked) await clickNode(context, { screen, node: option });
    return option.ref;
  });
}
