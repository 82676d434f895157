import type { Screen, ScreenNode } from '../screen/screen.ts';
import { memoised, textOf } from '../screen/tree.ts';
import { type Asked, askedBy } from './field-kinds.ts';
import { isDialog, type Layout, layoutOf, type Place, placeFor } from './layout.ts';
import { spellOut, Wording } from './phrases.ts';
import { MAX_TEXT, type Panel, type Prompt, panelOf, promptIn, proseIn } from './prose.ts';

/** In nodes: a product tile, a plan or a short form. */
const NEAR = 40;
/** In nodes: a summary with a few lines and a button. */
const PANEL = 80;
/** In nodes: a long form. */
const FORM = 200;
/** In nodes: a whole checkout page, but not a long list. */
const WIDE = 1200;
const NOTHING = askedBy([]);

const wordingIn = memoised((node: ScreenNode): Wording => new Wording(textOf(node).slice(0, MAX_TEXT)));
const wordingOf = memoised(({ text }: { text: string }): Wording => new Wording(text));
const labelOf = memoised(({ name = '', testId = '' }: ScreenNode) => new Wording(`${name} ${spellOut(testId)}`));
const askedIn = memoised((layout: Layout) =>
  memoised((place: Place): Asked => askedBy(layout.fields.slice(place.fieldsFrom, place.fieldsTo))),
);
const askedByForm = memoised(({ fields }: { fields: ScreenNode[] }): Asked => askedBy(fields));
const addressOf = memoised(({ url }: Screen): Wording => {
  const { pathname = '', hash = '' } = URL.canParse(url) ? new URL(url) : {};
  return new Wording(`${pathname}${hash}`.split('/').reverse().join(' '));
});

/** What stands around one control. Each answer is bounded, and shared between the controls of a screen. */
export class Surroundings {
  readonly #screen: Screen;
  readonly #layout: Layout;
  readonly #place: Place;
  /** Its containers, nearest first, up to the dialog or other self-contained part that it is in. */
  readonly #containers: Place[] = [];

  constructor(screen: Screen, node: ScreenNode) {
    this.#screen = screen;
    this.#layout = layoutOf(screen);
    this.#place = this.#layout.placeOf(node) ?? placeFor(node);
    for (let place = this.#place.parent; place; place = place.parent) {
      this.#containers.push(place);
      if (place.isSelfContained) break;
    }
  }

  get form(): ReturnType<Layout['forms']['get']> {
    const { form } = this.#place.node;
    return form === undefined ? undefined : this.#layout.forms.get(form);
  }

  /** The nearest container that has fields, other than the control itself. */
  get group(): Place | undefined {
    const own = this.#place.fieldsTo - this.#place.fieldsFrom;
    return this.#containers.find(({ fieldsFrom, fieldsTo }) => fieldsTo - fieldsFrom > own);
  }

  /** The fields that stand nearest. */
  get beside(): Asked {
    const { group } = this;
    return group ? askedIn(this.#layout)(group) : NOTHING;
  }

  /** The fields that the control would send: its form's if it submits, else the nearest if it comes after them. */
  get sent(): Asked {
    const { form, group } = this;
    if (form && this.#place.node.submits) return this.askedWith;
    const isShutIn = this.#containers.some((place) => place.node.role === 'main' && group && place.size < group.size);
    if (!group || isShutIn || group.fieldsFrom >= this.#place.fieldsFrom) return NOTHING;
    return [group.fieldsFrom, group.fieldsTo - 1].every((index) => this.#isSentByAnother(index))
      ? NOTHING
      : this.beside;
  }

  /** The field is in some other form, which has a button of its own. */
  #isSentByAnother(index: number): boolean {
    const { form } = this.#layout.fields[index] ?? {};
    return form !== undefined && form !== this.#place.node.form && this.#layout.forms.get(form)?.submit !== undefined;
  }

  /** The fields of its form; with no form, the field that it is. */
  get askedWith(): Asked {
    const { form } = this;
    if (!form) return askedIn(this.#layout)(this.#place);
    const own = askedByForm(form);
    const place = form.node && this.#layout.placeOf(form.node);
    // The fields of a frame belong to no form outside it.
    return place && askedIn(this.#layout)(place).card ? { ...own, card: true } : own;
  }

  /** Every field of the dialog or page. */
  get everyField(): Asked {
    const outermost = this.#containers.at(-1);
    return outermost ? askedIn(this.#layout)(outermost) : NOTHING;
  }

  get containers(): ScreenNode[] {
    return this.#containers.map(({ node }) => node);
  }

  /** Those of its containers that are no larger than a long form. */
  get nearContainers(): ScreenNode[] {
    return this.#containers.filter(({ size }) => size <= FORM).map(({ node }) => node);
  }

  /** What its dialog says; outside one, the nearest text. */
  get prompt(): Prompt {
    const outermost = this.#containers.at(-1)?.node;
    if (outermost && isDialog(outermost)) return promptIn(outermost);
    const nearest = this.#containers.find(({ node, size }) => size <= NEAR && proseIn(node).trim() !== '');
    return promptIn((nearest ?? this.#place).node);
  }

  /** Its dialog; outside one, as much of the page as is taken in at a glance. */
  get panel(): Panel {
    const outermost = this.#containers.at(-1);
    const isInDialog = outermost && isDialog(outermost.node) && outermost.size <= FORM;
    return panelOf((isInDialog ? outermost : this.#within(PANEL)).node);
  }

  get isInPageFurniture(): boolean {
    const place = this.#containers.at(-1);
    return place?.isSelfContained === true && !isDialog(place.node);
  }

  /** The headings that it stands under, nearest first. */
  get headings(): Wording[] {
    const headings = [];
    for (let heading = this.#place.heading; heading; heading = heading.outer) headings.push(wordingOf(heading));
    return headings;
  }

  /** Its headings, and the names of its containers. */
  get titles(): Wording[] {
    const named = this.containers.filter((node) => node.role !== 'frame' && (node.name ?? node.testId));
    return [...this.headings, ...named.map(labelOf)];
  }

  /** The path of the page, last segment first. */
  get address(): Wording {
    return addressOf(this.#screen);
  }

  get nearText(): Wording {
    return this.#textWithin(NEAR);
  }

  get wideText(): Wording {
    return this.#textWithin(WIDE);
  }

  /** The text of the nearest container that has fields. */
  get groupText(): Wording {
    const { group } = this;
    return group && group.size <= WIDE ? wordingIn(group.node) : this.nearText;
  }

  /** What the form or group that it sends says, less the names of its controls. */
  get groupProse(): Prompt {
    const { group } = this;
    return group && group.size <= FORM ? promptIn(group.node) : this.prompt;
  }

  #textWithin(size: number): Wording {
    return wordingIn(this.#within(size).node);
  }

  #within(size: number): Place {
    return this.#containers.findLast((place) => place.size <= size) ?? this.#place;
  }
}
