import type { ScreenNode } from '../screen/screen.ts';
import { collapseSpace, descendants, isControl, memoised, nameOf } from '../screen/tree.ts';
import { isDialog } from './layout.ts';
import { Wording } from './phrases.ts';

/** Text past this length is ignored, because it is too far from any one control. */
export const MAX_TEXT_LENGTH = 8000;
/** A question is short, so text past this length is ignored. */
export const MAX_MESSAGE_LENGTH = 600;

const SAVED_CARD =
  /([•*·●x]{2}|\b(visa|mastercard|amex|express|discover|jcb|card|karte|carte|tarjeta)\b\D{0,20})[ -]?\d{4}\b/i;
const EMAIL_ADDRESS = /\w@[\w-]+\.\w/;

/** A node's text without the labels of its controls. */
export const proseIn = memoised((node: ScreenNode): string => {
  if (node.role === 'text') return node.inline ? (node.name ?? '') : ` ${node.name ?? ''} `;
  const inner = isControl(node) ? ' ' : (node.children?.map(proseIn).join('').slice(0, MAX_TEXT_LENGTH) ?? '');
  return node.inline ? inner : ` ${inner} `;
});

const titledProse = (node: ScreenNode): string =>
  collapseSpace(`${isDialog(node) ? (node.name ?? '') : ''} ${proseIn(node)}`);

export const messageIn = memoised((node: ScreenNode): Message => {
  const text = titledProse(node);
  return {
    wording: new Wording(text.slice(0, MAX_MESSAGE_LENGTH)),
    isDialog: isDialog(node),
    isQuestion: /[?？]/.test(text),
  };
});

/** The message or question that a button responds to. */
export interface Message {
  wording: Wording;
  isDialog: boolean;
  isQuestion: boolean;
}

/** The text and buttons of a dialog or of a small part of a page. */
export interface Panel {
  wording: Wording;
  isDialog: boolean;
  /** The panel shows a saved payment method. */
  showsSavedPayment: boolean;
  showsEmail: boolean;
  /** The panel has radio buttons, so a payment method in it may be only an option. */
  offersChoice: boolean;
  /** The named buttons, without those that only view, go back or decline. */
  actionButtons: { node: ScreenNode; name: Wording }[];
}

export const panelOf = memoised((node: ScreenNode): Panel => {
  const text = titledProse(node);
  const wording = new Wording(text);
  const nodes = descendants(node);
  const actionButtons = nodes
    .filter(({ role, expanded }) => role === 'button' && expanded === undefined)
    .map((button) => ({ node: button, name: new Wording(nameOf(button)) }))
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

export const isHarmless = (name: Wording): boolean => name.says('harmless') && !name.says('alsoCommits');
