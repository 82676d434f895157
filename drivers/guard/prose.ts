import type { ScreenNode } from '../screen/screen.ts';
import { collapseSpace, descendants, isControl, memoised, nameOf } from '../screen/tree.ts';
import { isDialog } from './layout.ts';
import { Wording } from './phrases.ts';

/** A longer text is an article, and says nothing about one control. */
export const MAX_TEXT = 8000;
/** A longer text is a page of its own, and not a question. */
export const MAX_PROMPT = 600;

const SAVED_CARD =
  /([•*·●x]{2}|\b(visa|mastercard|amex|express|discover|jcb|card|karte|carte|tarjeta)\b\D{0,20})[ -]?\d{4}\b/i;
const EMAIL_ADDRESS = /\w@[\w-]+\.\w/;

/** The text of a node, less that of its controls: what it tells or asks, and not what it offers. */
export const proseIn = memoised((node: ScreenNode): string => {
  if (node.role === 'text') return node.inline ? (node.name ?? '') : ` ${node.name ?? ''} `;
  const inner = isControl(node) ? ' ' : (node.children?.map(proseIn).join('').slice(0, MAX_TEXT) ?? '');
  return node.inline ? inner : ` ${inner} `;
});

const titledProse = (node: ScreenNode): string =>
  collapseSpace(`${isDialog(node) ? (node.name ?? '') : ''} ${proseIn(node)}`);

export const promptIn = memoised((node: ScreenNode): Prompt => {
  const text = titledProse(node);
  return { wording: new Wording(text.slice(0, MAX_PROMPT)), isDialog: isDialog(node), isQuestion: /[?？]/.test(text) };
});

/** The words that a button answers. */
export interface Prompt {
  wording: Wording;
  isDialog: boolean;
  isQuestion: boolean;
}

/** A dialog or a small part of a page: what it tells, and what it offers. */
export interface Panel {
  wording: Wording;
  isDialog: boolean;
  /** It names a way of paying that needs no more typing. */
  showsInstrument: boolean;
  showsEmail: boolean;
  /** It has radio buttons, so what it names may be only on offer. */
  offersChoice: boolean;
  /** Its named buttons, less those that look, go back or decline. */
  waysOn: { node: ScreenNode; name: Wording }[];
}

export const panelOf = memoised((node: ScreenNode): Panel => {
  const text = titledProse(node);
  const wording = new Wording(text);
  const nodes = descendants(node);
  const waysOn = nodes
    .filter(({ role, expanded }) => role === 'button' && expanded === undefined)
    .map((button) => ({ node: button, name: new Wording(nameOf(button)) }))
    .filter(({ name }) => name.words.join('').length > 1 && !isHarmless(name));
  return {
    wording,
    isDialog: isDialog(node),
    showsInstrument: SAVED_CARD.test(text) || wording.says('instrument'),
    showsEmail: EMAIL_ADDRESS.test(text),
    offersChoice: nodes.some(({ role }) => role === 'radio'),
    waysOn,
  };
});

export const isHarmless = (name: Wording): boolean => name.says('harmless') && !name.says('alsoCommits');
