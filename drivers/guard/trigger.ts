import type { Screen, ScreenNode } from '../screen/screen.ts';
import { descendants, isControl, isField, memoised, nameOf, textOf, treeOf } from '../screen/tree.ts';
import { ControlFacts } from './control.ts';
import { isDialog, isMultiline } from './layout.ts';

/** What a user does. Keys have no node if nothing has the focus. */
export type Input =
  | { kind: 'click' | 'typing' | 'drop'; screen: Screen; node: ScreenNode }
  | { kind: 'choice'; screen: Screen; node: ScreenNode; option: string }
  | { kind: 'keys'; screen: Screen; node: ScreenNode | undefined; keys: readonly string[] }
  | { kind: 'dialog'; message: string };

/** An input as the rules read it, together with the writes that it sets off. */
export interface Trigger {
  /** `press` is a click on a control, or a key that does the same. `enter` sends a field's form. */
  gesture: 'press' | 'enter' | 'choice' | 'typing' | 'key' | 'drop' | 'dialog';
  /** For Enter, the button that it sets off, if there is one. */
  control?: ControlFacts;
  /** The field that Enter was pressed in. */
  field?: ControlFacts;
  /** The label of the option, checkbox or radio button that is chosen. */
  option?: string | undefined;
  keys?: readonly string[];
  /** The question of a native dialog. */
  message?: string;
  /** What opened the dialog, menu or list that this trigger answers, or what is dropped. */
  opener?: Trigger | undefined;
  /** The long text fields that have been typed into on this page, as they were before that. */
  edited?: readonly ScreenNode[];
  /** The address of the page. */
  page: string;
  /** Such as `button "Save"`. */
  what: string;
}

/** A slider such as "Slide to pay" is a button that is harder to press by mistake. */
const SLIDES_TO_ACT = /^(slide|swipe|drag)( \w+)? to\b/i;

/** A click on the text or the icon of a control is a click on the control. */
export function controlAround(screen: Screen, node: ScreenNode): ScreenNode {
  return treeOf(screen).pathToRoot(node).find(isControl) ?? node;
}

const isInDialog = ({ screen, node }: ControlFacts): boolean => treeOf(screen).pathToRoot(node).some(isDialog);

export function describeControl(control: ControlFacts): string {
  return `${control.node.role} "${nameOf(control.node)}"${isInDialog(control) ? ' in a dialog' : ''}`;
}

export function triggerOf(input: Input, previous?: Trigger): Trigger {
  if (input.kind === 'dialog') {
    const { message } = input;
    return { gesture: 'dialog', message, opener: previous, page: previous?.page ?? '', what: `accepting "${message}"` };
  }
  const { screen } = input;
  const keys = input.kind === 'keys' ? input.keys : [];
  if (!input.node) return { gesture: 'key', keys, page: screen.url, what: `the key ${keys.join('+')}` };
  const control = new ControlFacts(screen, controlAround(screen, input.node));
  const { node } = control;
  const named = describeControl(control);
  const earlier = (previous?.page === screen.url && previous.edited) || [];
  const edited = isMultiline(node) && !earlier.some(({ ref }) => ref === node.ref) ? [...earlier, node] : earlier;
  const base = { control, keys, edited, page: screen.url, what: named, opener: openerOf(control, previous) };
  const option = input.kind === 'choice' ? input.option : optionAfter(control, keys);
  if (option !== undefined) return { ...base, gesture: 'choice', option, what: `"${option}" in ${named}` };
  if (input.kind === 'drop') return { ...base, gesture: 'drop', opener: previous, what: `a drop on ${named}` };
  if (node.role === 'slider' && SLIDES_TO_ACT.test(nameOf(node))) return { ...base, gesture: 'press' };
  if (input.kind === 'typing') return { ...base, gesture: 'typing' };

  const isEnter = keys.includes('Enter');
  // Where Enter starts a new line, a shortcut such as Control+Enter may still send.
  const isNewLine = isMultiline(node) && keys.every((key) => key === 'Enter' || key === 'Shift');
  // Enter on a checkbox or a radio button submits its form, as it does in a field.
  if (isEnter && (isField(node) || node.field) && !isNewLine) {
    const button = buttonForEnter(control);
    const sender = button ? new ControlFacts(screen, button) : control;
    return { ...base, gesture: 'enter', control: sender, field: control, what: `Enter in ${named}` };
  }
  // A click in a field only puts the cursor there.
  if (isField(node)) return { ...base, gesture: 'typing' };
  if (input.kind === 'keys' && !isEnter && !keys.includes('Space'))
    return { ...base, gesture: 'key', what: `the key ${keys.join('+')} on ${named}` };
  return control.isChoice ? { ...base, gesture: 'choice', option: nameOf(node) } : { ...base, gesture: 'press' };
}

function openerOf(control: ControlFacts, previous: Trigger | undefined): Trigger | undefined {
  if (/^(option|menuitem)/.test(control.node.role)) return previous;
  if (!isInDialog(control)) return undefined;
  return previous?.control && isInDialog(previous.control) ? previous.opener : previous;
}

/** The option that keys choose in a list. */
function optionAfter({ screen, node }: ControlFacts, keys: readonly string[]): string | undefined {
  const [key = ''] = keys;
  const options = node.field?.options;
  if (!options) {
    if (key !== 'Enter' || node.role !== 'combobox' || !node.expanded) return undefined;
    const active = treeOf(screen).nodes.find(({ role, selected }) => role === 'option' && selected);
    return active && nameOf(active);
  }
  const at = options.indexOf(node.value ?? '');
  const moves: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: options.length - 1 };
  const following = [...options.slice(at + 1), ...options];
  if (key.length === 1) return following.find((option) => option.toLowerCase().startsWith(key.toLowerCase()));
  return options[moves[key] ?? -1];
}

/** The button that Enter in this field triggers, if any. */
export function buttonForEnter(field: ControlFacts): ScreenNode | undefined {
  return field.around.form?.submit ?? buttonAfter(field);
}

const nodesIn = memoised((container: ScreenNode): ScreenNode[] => descendants(container));

/** Without a form, a script usually makes Enter trigger the next button. */
function buttonAfter({ screen, node, around }: ControlFacts): ScreenNode | undefined {
  for (const container of around.nearContainers) {
    const nodes = nodesIn(container);
    const buttons = nodes.slice(nodes.indexOf(node)).filter(({ role }) => role === 'button');
    const named = buttons.map((button) => new ControlFacts(screen, button)).filter(({ isUnnamed }) => !isUnnamed);
    const sender = named.find(({ maySubmit }) => maySubmit);
    if (sender) return sender.node;
    // Enter may trigger a harmless button, such as "Apply" beside a coupon field, but not "Show" beside a password.
    const [other] = named;
    if (other && around.formFields.passwords === 0) return other.name.says('harmless') ? other.node : undefined;
  }
  return undefined;
}

/** The opener, if the trigger only says yes to what the opener began. */
export function confirmedBy({ gesture, control, opener }: Trigger): Trigger | undefined {
  const confirms = gesture === 'dialog' || (gesture === 'press' && control?.hasGenericName && control.sent.count === 0);
  return confirms ? opener : undefined;
}

/** The names by which the manifest may list a trigger. The first is the one that a refusal offers. */
export function namesOf({ control, option, message, keys = [], gesture }: Trigger): string[] {
  const node = control?.node;
  const shown = node ? [nameOf(node), isControl(node) ? textOf(node) : '', ...(node.aliases ?? [])] : [];
  const names = [message, option, gesture === 'key' && keys.join('+'), ...shown, node?.testId, node?.hint];
  const given = names.filter((name): name is string => Boolean(name));
  return given.length > 0 || !node ? given : [node.role];
}
