import {
  CREDENTIAL_WORDS,
  DATE,
  isCredential,
  isCredentialName,
  isOpaque,
  isUnnamedToken,
  randomLength,
} from '../../evidence/tokens.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { finder, memoised, textOf } from './tree.ts';

const MENTIONS_KEY = new RegExp(`(?<![a-z])${CREDENTIAL_WORDS}(?![a-z])`, 'i');
const ENDS_IN_KEY = new RegExp(`(?<![a-z])${CREDENTIAL_WORDS}(?: is| \\([^)]{0,40}\\))?[\\s:*=]{0,4}$`, 'i');
/** A column of this name may also hold the short keys of projects or settings. */
const ONLY_KEY = /^\s*key[\s:]{0,3}$/i;
/** Sign-in pages mention passwords all over, so the word labels only what comes straight after it. */
const MENTIONS_PASSWORD = /passwor[dt]/gi;
const MENTIONS_CODES = /(?:recovery|backup|scratch|one-time|emergency) codes?\b/i;
/** A label that names something else. Under the heading "API keys", a key's name and id stay readable. */
const NAMES_OTHER =
  /\b(?:id|number|no|name|ref|reference|order|invoice|sku|fingerprint|version|commit|build|hash|request|trace|owner|user|by|description|label|scopes?)[\s:.#]{0,4}$/i;
/** A word that could be a key, or the equal groups in which a key or a code is shown. */
const CANDIDATE =
  /\b(?:[A-Z\d]{4}(?: [A-Z\d]{4})+|[a-z\d]{4}(?: [a-z\d]{4}){3,})\b(?![-_])|[\w+/][\w.~+/=|-]{4,}[\w=]/g;
const EQUAL_GROUPS = /^(?:\w{4}(?:[ -]\w{4})+|\w{5}(?:-\w{5})+)$/;
/** A sentence or two, such as "Copy it now", may stand between a label and its key. */
const LABEL_REACH = 3;
const MIN_KEY_LENGTH = 12;
const MAX_LABEL_LENGTH = 300;

const labelsOf = ({ name = '', aliases = [], field }: ScreenNode): string[] => [name, ...aliases, field?.key ?? ''];
const isKeyLabel = (label: string): boolean =>
  ENDS_IN_KEY.test(label.slice(-MAX_LABEL_LENGTH)) || (!/\s/.test(label) && isCredentialName(label));
const keyMentions = finder((node) => labelsOf(node).some((label) => MENTIONS_KEY.test(label) || ONLY_KEY.test(label)));

const isHeaderText = (node: ScreenNode): boolean => /^\D{0,30}$/.test(textOf(node));

function isCode(value: string): boolean {
  const isMixed = /\d/.test(value) && (value.length >= 8 || /^\d+$/.test(value)) && !/[a-z]{6}/i.test(value);
  return isMixed || randomLength(value) >= 5 || (EQUAL_GROUPS.test(value) && !value.includes(' '));
}

/** `labels` are nearest first. The nearest that says anything about the value decides. */
function isKey(value: string, labels: readonly string[]): boolean {
  if (DATE.test(value) || /^\d\d?[./]\d\d?[./]\d+$|^\/\/|^[\w.-]+\.[a-z]{2,6}(\/|$)/.test(value)) return false;
  for (const [distance, label] of labels.entries()) {
    if (NAMES_OTHER.test(label)) return false;
    if (MENTIONS_CODES.test(label) && isCode(value)) return true;
    const isDirect = distance === 0 && isKeyLabel(label);
    if (distance === 0 && ONLY_KEY.test(label) && isCredential('key', value)) return true;
    if (!isDirect && !MENTIONS_KEY.test(label.replace(MENTIONS_PASSWORD, ''))) continue;
    const isGrouped = EQUAL_GROUPS.test(value) && /\d/.test(value);
    // Under a heading, "deploy-bot-2031" is more likely the name of a key.
    const isLikeKey = isDirect && (randomLength(value) >= 6 || /\d{6}/.test(value));
    if (value.length >= MIN_KEY_LENGTH && (isOpaque(value) || isGrouped || isLikeKey)) return true;
  }
  return false;
}

/** Reads a screen in page order, and keeps track of what labels the place that it has reached. */
class KeyReader {
  readonly keys: string[] = [];
  /** The headings and terms above this place, outermost first. */
  #headings: { rank: number; text: string }[] = [];
  /** The latest texts, nearest first. */
  #recent: string[] = [];
  #columns: string[] = [];

  read(node: ScreenNode, column = ''): void {
    if (node.role === 'text') this.#readText(node.name ?? '', column);
    else if (node.role === 'row') this.#readRow(node.children ?? []);
    else this.#readElement(node, column);
  }

  #readElement(node: ScreenNode, column: string): void {
    const { role, rank, value, children = [] } = node;
    if (value) this.#readValue(node, value, column);
    if (role === 'table' || role === 'grid') this.#columns = [];
    // A menu's "API keys" labels nothing, and a "Copy" button must not part a label from its key.
    const before = role === 'link' || role === 'button' || role === 'navigation' ? this.#recent : undefined;
    if (rank !== undefined) {
      this.#headings = [...this.#headings.filter((outer) => outer.rank < rank), { rank, text: textOf(node) }];
      this.#recent = [];
    }
    // Markup may split a key, as when its prefix is bold.
    const isOneWord = children.length > 1 && children.every(({ inline }) => inline) && !textOf(node).includes(' ');
    if (isOneWord && isKey(textOf(node), this.#labels(column))) this.keys.push(textOf(node));
    const gridHeaders = children.filter(({ place }) => place?.line === 0);
    for (const child of children) {
      const header = child.place?.line
        ? gridHeaders.find(({ place }) => place?.column === child.place?.column)
        : undefined;
      this.read(child, header && isHeaderText(header) ? textOf(header) : column);
    }
    this.#recent = before ?? this.#recent;
  }

  #readRow(cells: readonly ScreenNode[]): void {
    const isPlainHeader = this.#columns.length === 0 && cells.length > 2 && cells.every(isHeaderText);
    const isHeader = isPlainHeader || (cells.length > 1 && cells.every(({ role }) => role === 'columnheader'));
    if (isHeader) this.#columns = cells.flatMap((cell) => Array<string>(cell.span ?? 1).fill(textOf(cell)));
    let index = 0;
    for (const cell of isHeader ? [] : cells) {
      if (this.#columns.length > 0) this.#recent = [];
      this.read(cell, this.#columns[index]);
      index += cell.span ?? 1;
    }
  }

  #readValue(node: ScreenNode, value: string, column: string): void {
    if (node.field?.type === 'select') return;
    const own = labelsOf(node).filter(Boolean);
    // What can be typed over is a key only by its own label, or by the text that stands in for one.
    const nearest = column || !node.name ? this.#labels(column).slice(0, 1) : [];
    const around = node.field?.readonly || node.disabled ? this.#labels(column) : nearest;
    const labels = [...own.filter(isKeyLabel), ...own.filter((label) => NAMES_OTHER.test(label)), ...around];
    for (const [word] of value.matchAll(CANDIDATE)) if (isKey(word, labels)) this.keys.push(word);
  }

  #readText(text: string, column: string): void {
    const found = this.keys.length;
    // A caption may also follow its key.
    const [previous = ''] = this.#recent;
    if (!/\s/.test(previous) && isUnnamedToken(previous) && MENTIONS_KEY.test(text)) this.keys.push(previous);
    for (const { 0: word, index } of text.matchAll(CANDIDATE)) {
      if (/^[A-Z]?[a-z]{1,11}$/.test(word) && randomLength(word) === 0) continue;
      const lead = text.slice(Math.max(0, index - MAX_LABEL_LENGTH), index).trim();
      if (isKey(word, [...(lead ? [lead] : []), ...this.#labels(column)])) this.keys.push(word);
    }
    if (this.keys.length > found || !/\p{L}{2}/u.test(text)) return;
    this.#recent = [text.trim().slice(-MAX_LABEL_LENGTH), ...this.#recent].slice(0, LABEL_REACH);
  }

  /** A label that names something else does so only for the value straight after it. */
  #labels(column: string): string[] {
    const all = [column, ...this.#recent, ...this.#headings.map(({ text }) => text).reverse()].filter(Boolean);
    return all.filter((label, distance) => distance === 0 || !NAMES_OTHER.test(label));
  }
}

/** The keys and recovery codes that a screen shows under a label, heading or column that says what they are. */
export const labelledKeys = memoised((screen: Screen): string[] => {
  if (keyMentions(screen).length === 0) return [];
  const reader = new KeyReader();
  reader.read(screen.root);
  return reader.keys;
});
