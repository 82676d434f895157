// Ranks a page's controls by how much they are like a target that matches nothing.

import { distance } from 'fastest-levenshtein';
import type { Target, TargetObject } from '../../manifests/target.ts';
import type { Screen, ScreenNode } from './screen.ts';
import { FITS_USE, type TargetUse } from './targets.ts';
import { lowerName } from './text.ts';
import { descendants, isControl, nameOf, openModal, textOf, treeOf } from './tree.ts';
import { RECORD_ROLES } from './within.ts';

/** Only the start of a long text is compared, which bounds the work on a large page. */
const MAX_COMPARED_LENGTH = 120;
/** Two unrelated names share about this much by chance. */
const CHANCE_LIKENESS = 0.35;
const WEIGHTS = { name: 1, row: 0.5, role: 0.1, use: 0.05 } as const;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** From 0 to 1, by spelling or by shared words, whichever is more. */
function likeness(wanted: string, found: string): number {
  const [a = '', b = ''] = [wanted, found].map((text) => lowerName(text.slice(0, MAX_COMPARED_LENGTH)));
  if (a === '' || b === '') return 0;
  const spelling = 1 - distance(a, b) / Math.max(a.length, b.length);
  const [own, other] = [wordsOf(a), wordsOf(b)];
  const shared = own.filter((word) => other.includes(word)).length;
  // A name that has gained or lost words is still near, so the shorter name counts most.
  const words =
    shared && (0.8 * shared) / Math.min(own.length, other.length) + (0.2 * shared) / Math.max(own.length, other.length);
  return Math.max(spelling > CHANCE_LIKENESS ? spelling : 0, Math.min(1, words));
}

function nameIn(target: Target | undefined): string {
  const name = typeof target === 'object' ? target.name : target;
  return typeof name === 'object' ? name.contains : (name ?? '');
}

/** The best first. Unrelated controls are given only if none is related. */
export function nearestControls(screen: Screen, target: Target, use: TargetUse, count: number): ScreenNode[] {
  const { role, testId = '', within }: TargetObject = typeof target === 'string' ? {} : target;
  const [name, rowName, tree] = [nameIn(target), nameIn(within), treeOf(screen)];
  const isCandidate = (node: ScreenNode): boolean =>
    !node.inert &&
    (isControl(node) ||
      node.role === role ||
      (use === 'any' && node.role === 'heading') ||
      Boolean(testId && node.testId));
  const ofRow = (node: ScreenNode): number => {
    const row = rowName && tree.closest(node, (outer) => RECORD_ROLES.has(outer.role));
    return row ? likeness(rowName, textOf(row)) : 0;
  };
  const ranked = descendants(openModal(screen) ?? screen.root)
    .filter(isCandidate)
    .map((node) => {
      const names = [nameOf(node), ...(node.aliases ?? []), node.testId ?? ''];
      const ofName = Math.max(...names.flatMap((each) => [likeness(name, each), likeness(testId, each)]));
      const kind = WEIGHTS.role * Number(node.role === role) + WEIGHTS.use * Number(FITS_USE[use](node));
      return { node, isRelated: ofName > 0, score: WEIGHTS.name * ofName + WEIGHTS.row * ofRow(node) + kind };
    })
    .sort((a, b) => b.score - a.score);
  const related = ranked.filter(({ isRelated }) => isRelated);
  return (related.length > 0 ? related : ranked).slice(0, count).map(({ node }) => node);
}
