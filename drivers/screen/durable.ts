import type { Target, TargetObject } from '../../manifests/target.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { findTargets, type TargetUse } from './targets.ts';
import { cleanName, phrasePattern, plainQuotes } from './text.ts';
import { descendants, isControl, memoised, nameOf, textOf, treeOf } from './tree.ts';

/** A longer name is a paragraph, which copy edits change. */
const MAX_NAME_LENGTH = 80;
/** Each anchor that is tried costs a search of the whole page. */
const MAX_ANCHORS_TRIED = 8;
/** Of one container. Each is checked for secrets and data, which takes seconds for all the texts of a long list. */
const MAX_ANCHORS_READ = 200;
/** A word that contains a digit, such as a price, count, date or id. */
const VOLATILE = /\S*\d\S*/g;
/** Such a word, less the signs that open it: the bracket of "Overdue (2)" tells it from "Mark as overdue". */
const FROM_FIRST_DIGIT = /[\p{L}\p{Sc}]*\d\S*/gu;
/** A word with a digit, and the word before it. */
const NUMBERED = /(?:(\p{L}+):? )?(\S*\d\S*)/gu;
/** From a button, through its form and its row of buttons, to its card. */
const CARD_LEVELS = 3;
const RELATIVE_TIME = /^((just )?now|today|yesterday|tomorrow|last (week|month|year))$| ago$/i;
const ROW_ROLES = new Set(['row', 'listitem', 'article']);

export interface TextRules {
  /** The text with the goal's data in it replaced by `{{name}}`. */
  generalise(text: string): string;
  /** Whether the text may be written to a file. */
  isPublic(text: string): boolean;
  /** The goal's intent. A row or a number that it names is part of what a step means. */
  intent?: string | undefined;
}

/** The simplest target that matches only this node and is likely to match it in later runs. Its text is verbatim. */
export function durableTarget(screen: Screen, node: ScreenNode, use: TargetUse, rules: TextRules): Target {
  for (const target of candidates(screen, node, rules)) {
    const found = findTargets(screen, target, use);
    if (found.length === 1 && isSame(screen, found[0], node)) return target;
  }
  const name = cleanName(nameOf(node));
  const kind = { role: node.role, ...(name !== '' && rules.isPublic(name) && { name }) };
  // An index among a few neighbours is more stable than an index in the whole page.
  const anchors = anchorTexts(screen, node).filter((text) => isUsable(text, rules) && isStable(text, rules));
  const [closest] = [kind, ...anchors.slice(0, MAX_ANCHORS_TRIED).map((within) => ({ ...kind, within }))]
    .map((target) => ({ target, found: findTargets(screen, target, use) }))
    .filter(({ found }) => found.includes(node))
    .sort((a, b) => a.found.length - b.found.length);
  return { ...(closest?.target ?? kind), nth: closest?.found.indexOf(node) ?? 0 };
}

function isUsable(text: string, rules: TextRules): boolean {
  return text !== '' && text.length <= MAX_NAME_LENGTH && rules.isPublic(text);
}

function isStable(text: string, rules: TextRules): boolean {
  const rest = namedNumbers(text, rules).reduce((left, named) => left.replace(named, ''), rules.generalise(text));
  return !/\d/.test(rest.replace(/\{\{.*?\}\}/g, '')) && !RELATIVE_TIME.test(text);
}

function isNamed(text: string, { intent = '' }: TextRules): boolean {
  // A long list has thousands of texts, and compiling a pattern for each would take seconds.
  const mayBeNamed = /[\p{L}\d]/u.test(text) && plainQuotes(intent).toLowerCase().includes(text.toLowerCase());
  return mayBeNamed && phrasePattern(text).test(plainQuotes(intent));
}

/** The numbers in a text that the intent names, each with its noun: "Build 17", but not "Cart (2)" for "Add 2 mugs". */
function namedNumbers(text: string, rules: TextRules): string[] {
  return [...text.matchAll(NUMBERED)].flatMap(([phrase, noun, word = '']) => {
    const number = word.replace(/^(\W|\p{L}+-)+|\W+$/gu, '');
    if (!isNamed(number, rules)) return [];
    const isId = noun === undefined || isNamed(noun, rules) || !/^\d\d?\W*$/.test(word);
    return isId && !/^\(\d\d?\)/.test(word) ? [phrase.replace(/[,.:;]+$/, '')] : [];
  });
}

/** The texts that say which item a control acts on: the goal's data in its row, and what the intent names there. */
function itemTexts(screen: Screen, node: ScreenNode, rules: TextRules): string[] {
  const tree = treeOf(screen);
  const ancestors = tree.pathToRoot(node).slice(1);
  const row = ancestors.slice(0, -1).find((outer) => ROW_ROLES.has(outer.role));
  const isHeading = ({ role }: ScreenNode): boolean => role === 'heading';
  const card =
    node.role === 'button' && ancestors.slice(0, CARD_LEVELS).find(({ children }) => children?.some(isHeading));
  const item = row ?? (card ? card.children?.find(isHeading) : undefined);
  if (!item) return [];
  // The heading of a page or a form says what is done there, and names an item only by its number.
  const isListed = row !== undefined || (card && card.role === 'generic' && tree.parentOf(card)?.role !== 'frame');
  const buttons = descendants(item).filter((inner) => inner === node || inner.role === 'button');
  const captions = new Set([cleanName(nameOf(node)), ...buttons.flatMap(textsIn)]);
  const texts = textsIn(item).filter((text) => !captions.has(text));
  const words = isListed ? texts.flatMap((text) => text.split(VOLATILE).map(cleanName)) : [];
  return [
    ...(row ? texts.filter((text) => holdsData(text, rules) && isStable(text, rules)) : []),
    ...texts.flatMap((text) => namedNumbers(text, rules).map((named) => (isStable(text, rules) ? text : named))),
    ...words
      .filter((text) => isNamed(text, rules) && !phrasePattern(text).test(nameOf(node)))
      .sort((a, b) => b.length - a.length),
  ].filter((text) => isUsable(text, rules));
}

function holdsData(text: string, rules: TextRules): boolean {
  return /\p{L}{2}/u.test(text) && rules.generalise(text) !== text;
}

/** Targets for a name that has a count or a price in it, from the one that can match the least else. */
function withoutCounts(node: ScreenNode, role: string | undefined, rules: TextRules): TargetObject[] {
  const name = cleanName(nameOf(node));
  const containing = (contains: string): TargetObject => ({ ...(role && { role }), name: { contains } });
  const isWorded = (text: string): boolean => /\p{L}{2}/u.test(text) && isUsable(text, rules);
  const numbered = namedNumbers(name, rules).filter((named) => isUsable(named, rules));
  // Only `within` ends at a word's end, so it keeps "Invoice 17" from matching "Invoice 171".
  if (numbered.length > 0) return numbered.map((named) => ({ ...containing(named), within: named }));
  const longest = (pattern: RegExp): string => name.split(pattern).sort((a, b) => b.length - a.length)[0] ?? '';
  const words = cleanName(longest(VOLATILE));
  if (!isWorded(words)) return [];
  // A count in an element of its own leaves the words as a whole text, which no longer name matches.
  const withNumbers: TargetObject = { ...(role && { role }), name: { contains: words, rest: 'numbers' } };
  return [
    ...(textsIn(node).includes(words) ? [{ name: words }] : []),
    withNumbers,
    containing(longest(FROM_FIRST_DIGIT)),
  ];
}

function textsIn(node: ScreenNode): string[] {
  return descendants(node).flatMap((inner) => (inner.role === 'text' ? [cleanName(textOf(inner))] : []));
}

/** A text match inside the node counts as the node, because a click on it has the same effect. */
function isSame(screen: Screen, found: ScreenNode | undefined, node: ScreenNode): boolean {
  return found === node || (found?.role === 'text' && treeOf(screen).pathToRoot(found).includes(node));
}

function* candidates(screen: Screen, node: ScreenNode, rules: TextRules): Generator<Target> {
  const usable = (text: string): boolean => isUsable(text, rules);
  const isLasting = (text: string): boolean => isStable(text, rules);
  const role = node.role === 'generic' || node.role === 'text' ? undefined : node.role;
  // What a drop zone holds changes with each drop.
  const ownText = node.drag === 'dropzone' ? '' : textOf(node);
  const names = [cleanName(nameOf(node) || ownText), ...(node.aliases ?? []).map(cleanName)].filter(usable);
  const named = (name: TargetObject['name']): TargetObject => ({ ...(role && { role }), name });

  const stable = names.filter(isLasting).map(named);
  if (node.testId && isLasting(node.testId)) stable.push({ testId: node.testId });
  if (!isLasting(nameOf(node))) stable.push(...withoutCounts(node, role, rules));
  const volatile = names.filter((name) => !isLasting(name)).map(named);
  const innerTexts = names.length === 0 ? textsIn(node).filter(usable).filter(isLasting) : [];
  stable.push(...innerTexts.slice(0, 2).map((name) => ({ name })));
  const base = stable[0] ?? volatile[0] ?? { role: node.role };

  const ancestors = treeOf(screen).pathToRoot(node).slice(1, -1);
  // A list's rows change between runs, so even a lone row is named, unless the control's own name does that.
  const namesItem = names.some((name) => holdsData(name, rules) || namedNumbers(name, rules).length > 0);
  for (const within of namesItem ? [] : itemTexts(screen, node, rules).slice(0, MAX_ANCHORS_TRIED))
    yield { ...base, within };
  yield* names.filter(isLasting);
  yield* stable;
  // A menu's name is more stable than the links in it.
  const menu = ancestors.find((outer) => outer.role === 'navigation')?.name ?? '';
  if (usable(menu) && isLasting(menu)) yield { ...base, within: { role: 'navigation', name: menu } };
  const anchors = anchorTexts(screen, node).filter(usable);
  for (const within of anchors.filter(isLasting).slice(0, MAX_ANCHORS_TRIED)) yield { ...base, within };
  yield* volatile;
  // A numbered name, such as "Invoice 17", is a better anchor than an index. A bare price is not.
  const isNumberedName = (text: string): boolean => !isLasting(text) && /\p{L}{2}/u.test(text);
  for (const within of anchors.filter(isNumberedName).slice(0, MAX_ANCHORS_TRIED)) yield { ...base, within };
  for (const outer of ancestors) {
    if (outer.role !== 'generic') yield { ...base, within: { role: outer.role } };
  }
  if (node.focused) yield { role: node.role, focused: true };
}

/** A container's headings and links, and then its other texts. Each row of a long list asks for the same ones. */
const anchorsIn = memoised((outer: ScreenNode): string[] => {
  const inside = descendants(outer);
  const titles = inside
    .filter(({ role }) => role === 'heading' || role === 'link' || role === 'rowheader')
    .map((title) => cleanName(textOf(title)));
  const captions = new Set(inside.filter(isControl).map((control) => cleanName(textOf(control))));
  const texts = new Set([outer.name ?? '', ...titles, ...textsIn(outer).filter((run) => !captions.has(run))]);
  return [...texts].slice(0, MAX_ANCHORS_READ);
});

/** Texts around a node, nearest first. */
function anchorTexts(screen: Screen, node: ScreenNode): string[] {
  const texts = new Set<string>();
  const own = new Set(textsIn(node));
  for (const outer of treeOf(screen).pathToRoot(node).slice(1)) {
    for (const text of anchorsIn(outer)) if (!own.has(text)) texts.add(text);
    if (texts.size > 4 * MAX_ANCHORS_TRIED) break;
  }
  return [...texts];
}
