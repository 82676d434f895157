import type { Screen, ScreenNode } from '../screen/screen.ts';
import { collapseSpace, descendants, isControl, memoised, nameOf, textOf } from '../screen/tree.ts';
import { type FieldSummary, summariseFields } from './field-kinds.ts';
import { isDialog, type Layout, layoutOf, type Place, placeFor } from './layout.ts';
import { FoldedText, splitCamelCase } from './phrases.ts';

/** Text past this length is ignored, because it is too far from any one control. */
const MAX_TEXT_LENGTH = 8000;
/** A question is short, so text past this length is ignored. */
export const MAX_MESSAGE_LENGTH = 600;

const SAVED_CARD =
  /([•*·●x]{2}|\b(visa|mastercard|amex|express|discover|jcb|card|karte|carte|tarjeta)\b\D{0,20})[ -]?\d{4}\b/i;
const EMAIL_ADDRESS = /\w@[\w-]+\.\w/;

/** A node's text without the labels of its controls. */
const proseIn = memoised((node: ScreenNode): string => {
  if (node.role === 'text') return node.inline ? (node.name ?? '') : ` ${node.name ?? ''} `;
  const inner = isControl(node) ? ' ' : (node.children?.map(proseIn).join('').slice(0, MAX_TEXT_LENGTH) ?? '');
  return node.inline ? inner : ` ${inner} `;
});

const titledProse = (node: ScreenNode): string =>
  collapseSpace(`${isDialog(node) ? (node.name ?? '') : ''} ${proseIn(node)}`);

const messageIn = memoised((node: ScreenNode): Message => {
  const text = titledProse(node);
  const wording = new FoldedText(text.slice(0, MAX_MESSAGE_LENGTH));
  return { wording, isDialog: isDialog(node), isQuestion: /[?？]/.test(text) };
});

/** The message or question that a button responds to. */
interface Message {
  wording: FoldedText;
  isDialog: boolean;
  isQuestion: boolean;
}

/** The text and buttons of a dialog or of a small part of a page. */
interface Panel {
  wording: FoldedText;
  isDialog: boolean;
  /** The panel shows a saved payment method. */
  showsSavedPayment: boolean;
  showsEmail: boolean;
  /** The panel has radio buttons, so a payment method in it may be only an option. */
  offersChoice: boolean;
  /** The named buttons, without those that only view, go back or decline. */
  actionButtons: { node: ScreenNode; name: FoldedText }[];
}

const panelOf = memoised((node: ScreenNode): Panel => {
  const text = titledProse(node);
  const wording = new FoldedText(text);
  const nodes = descendants(node);
  const actionButtons = nodes
    .filter(({ role, expanded }) => role === 'button' && expanded === undefined)
    .map((button) => ({ node: button, name: new FoldedText(nameOf(button)) }))
    .filter(({ name }) => name.words.join('').length > 1 && !isHarmless(name));
  return {
    wording,
    isDialog: isDialog(node),
    showsSavedPayment: SAVED_CARD.test(text) || wording.says('instrument'),
    showsEmail: EMAIL_ADDRESS.test(text),
    offersChoice: nodes.some(({ role }) => role === 'radio'),
    actionButtons,
  };
});

export const isHarmless = (name: FoldedText): boolean => name.says('harmless') && !name.says('alsoCommits');

/** Container sizes, in nodes. This one fits a product tile, a plan or a short form. */
const NEAR_SIZE = 40;
/** A summary with a few lines and a button. */
const PANEL_SIZE = 80;
/** A long form. */
const FORM_SIZE = 200;
/** A whole checkout page, but not a long list. */
const WIDE_SIZE = 1200;
const NO_FIELDS = summariseFields([]);

const wordingIn = memoised((node: ScreenNode): FoldedText => new FoldedText(textOf(node).slice(0, MAX_TEXT_LENGTH)));
const wordingOf = memoised(({ text }: { text: string }): FoldedText => new FoldedText(text));
const labelOf = memoised(
  ({ name = '', testId = '' }: ScreenNode) => new FoldedText(`${name} ${splitCamelCase(testId)}`),
);
const fieldsIn = memoised((layout: Layout) =>
  memoised((place: Place): FieldSummary => summariseFields(layout.fields.slice(place.fieldsFrom, place.fieldsTo))),
);
const fieldsOfForm = memoised(({ fields }: { fields: ScreenNode[] }): FieldSummary => summariseFields(fields));
const urlPathOf = memoised(({ url }: Screen): FoldedText => {
  const { pathname = '', hash = '' } = URL.canParse(url) ? new URL(url) : {};
  return new FoldedText(`${pathname}${hash}`.split('/').reverse().join(' '));
});

/** The context of one control. Each lookup is bounded in size, and cached for all controls of a screen. */
export class Surroundings {
  readonly #screen: Screen;
  readonly #layout: Layout;
  readonly #place: Place;
  /** The control's ancestors, nearest first, up to the enclosing dialog or other self-contained part. */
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

  /** The fields of the nearest group. */
  get nearFields(): FieldSummary {
    const { group } = this;
    return group ? fieldsIn(this.#layout)(group) : NO_FIELDS;
  }

  /** The same, as nodes. */
  get groupFields(): ScreenNode[] {
    const { group } = this;
    return group && group.size <= FORM_SIZE ? this.#layout.fields.slice(group.fieldsFrom, group.fieldsTo) : [];
  }

  /** The fields that the control would submit: its form's for a submit button, else the nearest group before it. */
  get sentFields(): FieldSummary {
    const { form, group } = this;
    if (form && this.#place.node.submits) return this.formFields;
    const isOutside = this.#containers.some((place) => place.node.role === 'main' && group && place.size < group.size);
    if (!group || isOutside || group.fieldsFrom >= this.#place.fieldsFrom) return NO_FIELDS;
    return [group.fieldsFrom, group.fieldsTo - 1].every((index) => this.#isSentByAnother(index))
      ? NO_FIELDS
      : this.nearFields;
  }

  /** Whether the field is in another form that has its own submit button. */
  #isSentByAnother(index: number): boolean {
    const { form } = this.#layout.fields[index] ?? {};
    return form !== undefined && form !== this.#place.node.form && this.#layout.forms.get(form)?.submit !== undefined;
  }

  /** The fields of the control's form. With no form, only the control itself. */
  get formFields(): FieldSummary {
    const { form } = this;
    if (!form) return fieldsIn(this.#layout)(this.#place);
    const own = fieldsOfForm(form);
    const place = form.node && this.#layout.placeOf(form.node);
    // Card fields in a frame are not members of the form around the frame, so they are added here.
    return place && fieldsIn(this.#layout)(place).card ? { ...own, card: true } : own;
  }

  /** Every field of the dialog or page. */
  get allFields(): FieldSummary {
    const outermost = this.#containers.at(-1);
    return outermost ? fieldsIn(this.#layout)(outermost) : NO_FIELDS;
  }

  get containers(): ScreenNode[] {
    return this.#containers.map(({ node }) => node);
  }

  /** The containers that are no larger than a long form. */
  get nearContainers(): ScreenNode[] {
    return this.#containers.filter(({ size }) => size <= FORM_SIZE).map(({ node }) => node);
  }

  /** The text of the enclosing dialog. Outside a dialog, the nearest text. */
  get message(): Message {
    const outermost = this.#containers.at(-1)?.node;
    if (outermost && isDialog(outermost)) return messageIn(outermost);
    const nearest = this.#containers.find(({ node, size }) => size <= NEAR_SIZE && proseIn(node).trim() !== '');
    return messageIn((nearest ?? this.#place).node);
  }

  /** The enclosing dialog. Outside a dialog, the largest container of panel size. */
  get panel(): Panel {
    const outermost = this.#containers.at(-1);
    const isInDialog = outermost && isDialog(outermost.node) && outermost.size <= FORM_SIZE;
    return panelOf((isInDialog ? outermost : this.#within(PANEL_SIZE)).node);
  }

  get isInSiteNav(): boolean {
    const place = this.#containers.at(-1);
    return place?.isSelfContained === true && !isDialog(place.node);
  }

  /** The headings that the control is under, nearest first. */
  get headings(): FoldedText[] {
    const headings = [];
    for (let heading = this.#place.heading; heading; heading = heading.outer) headings.push(wordingOf(heading));
    return headings;
  }

  /** The headings, and then the names of the containers. */
  get titles(): FoldedText[] {
    const named = this.containers.filter((node) => node.role !== 'frame' && (node.name ?? node.testId));
    return [...this.headings, ...named.map(labelOf)];
  }

  /** The path of the page, last segment first. */
  get urlPath(): FoldedText {
    return urlPathOf(this.#screen);
  }

  get nearText(): FoldedText {
    return this.#textWithin(NEAR_SIZE);
  }

  get wideText(): FoldedText {
    return this.#textWithin(WIDE_SIZE);
  }

  /** The text of the nearest container that has fields. */
  get groupText(): FoldedText {
    const { group } = this;
    return group && group.size <= WIDE_SIZE ? wordingIn(group.node) : this.nearText;
  }

  /** The text of the nearest group of fields, without the labels of its controls. */
  get groupMessage(): Message {
    const { group } = this;
    return group && group.size <= FORM_SIZE ? messageIn(group.node) : this.message;
  }

  #textWithin(size: number): FoldedText {
    return wordingIn(this.#within(size).node);
  }

  #within(size: number): Place {
    return this.#containers.findLast((place) => place.size <= size) ?? this.#place;
  }
}
