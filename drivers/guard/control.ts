import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isField, isToggle, nameOf } from '../screen/tree.ts';
import type { FieldSummary } from './field-kinds.ts';
import { FoldedText, type Meaning, splitCamelCase } from './phrases.ts';
import { isHarmless, Surroundings } from './surroundings.ts';

/** Longer names are cut: they are sentences or whole tiles, and their start says what the control does. */
const MAX_NAME_LENGTH = 120;
/** A button with one of these meanings is clearly the primary action, so its neighbours are not. */
const PRIMARY: Meaning[] = ['order', 'buy', 'buySomething', 'subscribe', 'toCheckout', 'delete', 'remove', 'confirm'];
const CHOICE_ROLES = new Set(['tab', 'option', 'treeitem']);

/** A control and its context, as the purchase, sign-up and delete rules read them. */
export class ControlFacts {
  readonly screen: Screen;
  readonly node: ScreenNode;
  /** The control's name. If it has none, the words of its icon, CSS classes and test id. */
  readonly name: FoldedText;
  readonly isUnnamed: boolean;
  #around: Surroundings | undefined;

  constructor(screen: Screen, node: ScreenNode) {
    this.screen = screen;
    this.node = node;
    const text = (nameOf(node) || (node.aliases?.[0] ?? '')).slice(0, MAX_NAME_LENGTH);
    const shown = new FoldedText(text);
    this.isUnnamed = shown.words.length === 0 && !shown.priced;
    const hint = `${splitCamelCase(`${node.hint ?? ''} ${node.testId ?? ''}`)} ${text.includes('🗑') ? 'trash' : ''}`;
    this.name = this.isUnnamed ? new FoldedText(hint) : shown;
  }

  /** Built lazily, because the name alone settles most controls. */
  get around(): Surroundings {
    this.#around ??= new Surroundings(this.screen, this.node);
    return this.#around;
  }

  /** The fields that go with the control: those that a button sends, or a field's own form or group. */
  get sent(): FieldSummary {
    const { around } = this;
    if (!isField(this.node)) return around.sentFields;
    return around.form || !around.group ? around.formFields : around.nearFields;
  }

  get isButton(): boolean {
    return this.node.role === 'button' || this.node.role === 'menuitem' || this.node.submits === true;
  }

  /** Whether the control only selects an option, and commits nothing. The label or tile around a toggle counts too. */
  get isChoice(): boolean {
    const { node } = this;
    if (node.submits) return false;
    if (CHOICE_ROLES.has(node.role) || isToggle(node) || node.checked !== undefined) return true;
    if (this.isButton || node.role === 'link') return false;
    const name = nameOf(node);
    const nearby = this.around.containers.slice(0, 2).flatMap(({ children = [] }) => children.slice(0, 8));
    const isItsToggle = (other: ScreenNode): boolean => isToggle(other) && name !== '' && nameOf(other) === name;
    return [...(node.children?.slice(0, 8) ?? []), ...nearby].some(isItsToggle);
  }

  /** The target URL of a link to another page. Undefined for a link that acts as a button. */
  get destination(): URL | undefined {
    const { role, url } = this.node;
    if (role === 'button' || !url || !URL.canParse(url, this.screen.url)) return undefined;
    const target = new URL(url, this.screen.url);
    const isSamePage = target.href.split('#')[0] === this.screen.url.split('#')[0] && !/^#!?\//.test(target.hash);
    return isSamePage || target.protocol === 'javascript:' ? undefined : target;
  }

  /** Whether the control confirms without saying what: "OK", "Submit request", or a submit icon. */
  get confirms(): boolean {
    const { name, node } = this;
    if (this.isUnnamed) return node.submits === true;
    return name.says('confirm') || (this.isButton && name.words.length <= 2 && name.says('commitVerb'));
  }

  /** Whether the name is generic, such as "OK" or "Next", so that only the context says what the control does. */
  get hasGenericName(): boolean {
    const { name } = this;
    if (!(this.confirms || name.says('next')) || name.says('harmless', 'toCheckout', 'cart', 'address')) return false;
    const { wording } = this.around.message;
    return !wording.says('cookies') || wording.priced;
  }

  /** Whether this is the primary button of its panel, judged by position and by the other buttons' names. */
  get isPrimaryButton(): boolean {
    if (this.node.role !== 'button' || this.isUnnamed || this.around.isInSiteNav) return false;
    const { actionButtons } = this.around.panel;
    const otherNames = actionButtons.filter(({ node }) => node !== this.node).map(({ name }) => name);
    const others = otherNames.filter((name) => !name.says('aside', 'save', 'detachable'));
    if (!actionButtons.some(({ node }) => node === this.node)) return false;
    if (others.some((name) => name.says(...PRIMARY))) return false;
    return others.length === 0 || actionButtons.at(-1)?.node === this.node;
  }

  get isHarmless(): boolean {
    return isHarmless(this.name);
  }

  /** Whether the control may submit the fields before it, even with no form element. */
  get maySubmit(): boolean {
    const { node, name } = this;
    if (node.submits) return true;
    if (this.isUnnamed || node.expanded !== undefined || this.isHarmless || this.destination) return false;
    const namesSubmit = name.says('confirm', 'commitVerb', 'next', 'save', 'signUp', 'begin', 'buy', 'subscribe');
    // If the form has a submit button, its other buttons are assumed not to submit.
    return namesSubmit || (node.role === 'button' && !name.says('delete', 'remove') && !this.around.form?.submit);
  }
}
