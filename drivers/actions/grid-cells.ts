import { describeTarget, type Target } from '../../manifests/target.ts';
import { ActionError } from '../driver.ts';
import { isGridCell } from '../screen/composite-fields.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, focusedNode, isField, isToggle, textOf, treeOf } from '../screen/tree.ts';
import { chooseIn } from './choices.ts';
import type { ActionContext } from './context.ts';
import { appearedSince, clickNode, ensureActionable, type Found, withTarget } from './locate.ts';
import { keepsValue, typeInto } from './typing.ts';

/** The cell that a node is or is the text of, if it shows no field until it is edited. */
function closedCellAt({ screen, node }: Found): ScreenNode | undefined {
  const cell = node.role === 'text' ? treeOf(screen).closest(node, isGridCell) : node;
  const isClosed = cell && isGridCell(cell) && !descendants(cell).some((inner) => isField(inner) || isToggle(inner));
  return isClosed ? cell : undefined;
}

/** A grid opens its editor inside the cell, or over it with the focus. */
function editorOf(screen: Screen, cell: Found): ScreenNode | undefined {
  const current = treeOf(screen).byRef(cell.node.ref);
  const candidates = [...(current ? descendants(current) : []), focusedNode(screen)];
  return candidates.find((node) => node && isField(node) && appearedSince(cell)(node));
}

async function enterValue(context: ActionContext, editor: Found, text: string): Promise<void> {
  const { field } = editor.node;
  if (!field || field.options || field.readonly || editor.node.role === 'combobox')
    return chooseIn(context, editor, text).then(() => undefined);
  await ensureActionable(context, editor, 'enter');
  context.guard.admit({ kind: 'typing', ...editor });
  await typeInto(context, editor.node, text);
}

/** Edits a cell as a person would: a double click, the value, and Enter. Then it reads the cell. */
async function editCell(outer: ActionContext, cell: Found, target: Target, text: string): Promise<void> {
  const { driver, guard, data } = outer;
  const context = { ...outer, expectedRef: undefined };
  const rejected = (why: string): ActionError => new ActionError('rejected', `${describeTarget(target)}: ${why}`);
  const settled = (): Promise<Screen> => driver.settle().then(() => driver.observe());
  let screen = await settled();
  const editor = editorOf(screen, cell);
  if (!editor) throw rejected('a double click on the cell opened no editor');
  await enterValue(context, { screen, node: editor }, text);
  screen = await settled();
  if (editorOf(screen, cell)) {
    guard.admit({ kind: 'keys', screen, node: focusedNode(screen), keys: ['Enter'] });
    await driver.press('Enter');
    screen = await settled();
  }
  if (editorOf(screen, cell)) throw rejected('the cell is still being edited, so it did not take the value');
  const holds = (node: ScreenNode | undefined): boolean =>
    node !== undefined && keepsValue(textOf(node), text, data.locale);
  if (holds(treeOf(screen).byRef(cell.node.ref))) return;
  // A grid may draw the row anew, or sort it to another place.
  const isKept = await withTarget(context, target, 'fill', async ({ node }) => holds(node)).catch((error: unknown) =>
    error instanceof ActionError ? false : Promise.reject(error),
  );
  if (!isKept) throw rejected('the cell did not keep the value');
}

/** Opens the editor of the cell that a target has matched, if it is one, and gives the rest of the work. */
export async function openCell(
  context: ActionContext,
  match: Found,
  target: Target,
  template: string,
): Promise<(() => Promise<void>) | undefined> {
  const node = closedCellAt(match);
  if (!node) return undefined;
  const [cell, text] = [{ screen: match.screen, node }, context.data.text(template)];
  await clickNode(context, cell, 2);
  return () => editCell(context, cell, target, text);
}
