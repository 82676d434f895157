import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isToggle, nameOf } from '../screen/tree.ts';
import { type Meaning, spellOut, Wording } from './phrases.ts';
import { isHarmless } from './prose.ts';
import { Surroundings } from './surroundings.ts';

/** A longer name is a sentence or a whole tile, whose start says what it does. */
const MAX_NAME = 120;
/** A button that says one of these is plainly the way on, so its neighbours are not. */
const PLAINER: Meaning[] = ['order', 'buy', 'buySomething', 'subscribe', 'toCheckout', 'delete', 'remove', 'confirm'];
const CHOOSERS = new Set(['tab', 'option', 'treeitem']);

/** A control, as the rules for each grant see it. */
export class Control {
  readonly screen: Screen;
  readonly node: ScreenNode;
  /** Its name, or the words of its icon and classes if it shows none. */
  readonly name: Wording;
  /** It shows no words. */
  readonly isUnnamed: boolean;
  #around: Surroundings | undefined;

  constructor(screen: Screen, node: ScreenNode) {
    this.screen = screen;
    this.node = node;
    const text = (nameOf(node) || (node.aliases?.[0] ?? '')).slice(0, MAX_NAME);
    const shown = new Wording(text);
    this.isUnnamed = shown.words.length === 0 && !shown.priced;
    const hint = `${spellOut(node.hint ?? '')} ${text.includes('🗑') ? 'trash' : ''}`;
    this.name = this.isUnnamed ? new Wording(hint) : shown;
  }

  /** Built only for a control whose name leaves a doubt. */
  get around(): Surroundings {
    this.#around ??= new Surroundings(this.screen, this.node);
    return this.#around;
  }

  get isButton(): boolean {
    return this.node.role === 'button' || this.node.role === 'menuitem' || this.node.submits === true;
  }

  /** It chooses among things, and something else commits the choice. So does the label or tile around a toggle. */
  get isChoice(): boolean {
    const { node } = this;
    if (node.submits) return false;
    if (CHOOSERS.has(node.role) || isToggle(node) || node.checked !== undefined) return true;
    if (this.isButton || node.role === 'link') return false;
    const name = nameOf(node);
    const nearby = this.around.containers.slice(0, 2).flatMap(({ children = [] }) => children.slice(0, 8));
    const isItsToggle = (other: ScreenNode): boolean => isToggle(other) && name !== '' && nameOf(other) === name;
    return [...(node.children?.slice(0, 8) ?? []), ...nearby].some(isItsToggle);
  }

  /** Where it leads, if it is a link to another page and not a button in a link's clothes. */
  get destination(): URL | undefined {
    const { role, url } = this.node;
    if (role === 'button' || !url || !URL.canParse(url, this.screen.url)) return undefined;
    const target = new URL(url, this.screen.url);
    const isHere = target.href.split('#')[0] === this.screen.url.split('#')[0] && !/^#!?\//.test(target.hash);
    return isHere || target.protocol === 'javascript:' ? undefined : target;
  }

  /** It agrees to something without saying what: "OK", "Submit request", or a tick that submits. */
  get confirms(): boolean {
    const { name, node } = this;
    if (this.isUnnamed) return node.submits === true;
    return name.says('confirm') || (this.isButton && name.words.length <= 2 && name.says('commitVerb'));
  }

  /** Its name agrees or goes on, and leaves it to the context to say to what. */
  get isBland(): boolean {
    const { name } = this;
    if (!(this.confirms || name.says('next')) || name.says('harmless', 'toCheckout', 'cart', 'address')) return false;
    const { wording } = this.around.prompt;
    return !wording.says('cookies') || wording.priced;
  }

  /** Whatever it is called, it is how one goes on from its panel: no other button there could be. */
  get isWayOn(): boolean {
    if (this.node.role !== 'button' || this.isUnnamed || this.around.isInPageFurniture) return false;
    const { waysOn } = this.around.panel;
    const rivals = waysOn.filter(({ node, name }) => node !== this.node && !name.says('aside', 'save', 'detachable'));
    if (!waysOn.some(({ node }) => node === this.node)) return false;
    if (rivals.some(({ name }) => name.says(...PLAINER))) return false;
    return rivals.length === 0 || waysOn.at(-1)?.node === this.node;
  }

  get isHarmless(): boolean {
    return isHarmless(this.name);
  }

  /** It may be what sends the fields before it, although no form says so. */
  get maySend(): boolean {
    const { node, name } = this;
    if (node.submits) return true;
    if (this.isUnnamed || node.expanded !== undefined || this.isHarmless || this.destination) return false;
    const saysSo = name.says('confirm', 'commitVerb', 'next', 'save', 'signUp', 'begin', 'buy', 'subscribe');
    // A form that has a submit button is sent by that one.
    return saysSo || (node.role === 'button' && !name.says('delete', 'remove') && !this.around.form?.submit);
  }
}
