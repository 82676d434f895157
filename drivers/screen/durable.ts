import type { Target, TargetObject } from '../../manifests/target.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { findTargets, type TargetUse } from './targets.ts';
import { cleanName } from './text.ts';
import { descendants, isControl, nameOf, textOf, treeOf } from './tree.ts';

/** A longer name is a paragraph, which copy edits change. */
const MAX_NAME_LENGTH = 80;
/** Each anchor that is tried costs a search of the whole page. */
const MAX_ANCHORS_TRIED = 8;
/** A word that contains a digit, such as a price, count, date or id. */
const VOLATILE = /\S*\d\S*/g;
const RELATIVE_TIME = /^((just )?now|today|yesterday|tomorrow|last (week|month|year))$| ago$/i;
const ROW_ROLES = new Set(['row', 'listitem']);

export interface TextRules {
  /** The text with the goal's data in it replaced by `{{name}}`. */
  generalise(text: string): string;
  /** Whether the text may be written to a file. */
  isPublic(text: string): boolean;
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
  return !/\d/.test(rules.generalise(text).replace(/\{\{.*?\}\}/g, '')) && !RELATIVE_TIME.test(text);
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
  const holdsData = (text: string): boolean => /\p{L}{2}/u.test(text) && rules.generalise(text) !== text;
  const role = node.role === 'generic' || node.role === 'text' ? undefined : node.role;
  const names = [cleanName(nameOf(node) || textOf(node)), ...(node.aliases ?? []).map(cleanName)].filter(usable);
  const parts = nameOf(node).split(VOLATILE).map(cleanName);
  const [lastingPart = ''] = parts.sort((a, b) => b.length - a.length);
  const named = (name: TargetObject['name']): TargetObject => ({ ...(role && { role }), name });

  const stable = names.filter(isLasting).map(named);
  if (node.testId && isLasting(node.testId)) stable.push({ testId: node.testId });
  if (!isLasting(nameOf(node)) && /\p{L}{2}/u.test(lastingPart) && usable(lastingPart))
    stable.push(named({ contains: lastingPart }));
  const volatile = names.filter((name) => !isLasting(name)).map(named);
  const innerTexts = names.length === 0 ? textsIn(node).filter(usable).filter(isLasting) : [];
  stable.push(...innerTexts.slice(0, 2).map((name) => ({ name })));
  const base = stable[0] ?? volatile[0] ?? { role: node.role };

  const ancestors = treeOf(screen).pathToRoot(node).slice(1, -1);
  // A list's rows change between runs, so even a lone row is identified by the goal's data in it.
  const row = names.some(holdsData) ? undefined : ancestors.find((outer) => ROW_ROLES.has(outer.role));
  const rowData = row ? textsIn(row).filter((run) => holdsData(run) && usable(run) && isLasting(run)) : [];
  for (const within of rowData.slice(0, MAX_ANCHORS_TRIED)) yield { ...base, within };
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

/** Texts around a node, nearest first, and within each container its headings and links before the rest. */
function anchorTexts(screen: Screen, node: ScreenNode): string[] {
  const texts = new Set<string>();
  const own = new Set(textsIn(node));
  for (const outer of treeOf(screen).pathToRoot(node).slice(1)) {
    const inside = descendants(outer);
    const titles = inside
      .filter(({ role }) => role === 'heading' || role === 'link' || role === 'rowheader')
      .map((title) => cleanName(textOf(title)));
    const captions = new Set(inside.filter(isControl).map((control) => cleanName(textOf(control))));
    for (const text of [outer.name ?? '', ...titles, ...textsIn(outer).filter((run) => !captions.has(run))])
      if (!own.has(text)) texts.add(text);
    if (texts.size > 4 * MAX_ANCHORS_TRIED) break;
  }
  return [...texts];
}
