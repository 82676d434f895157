import { containsMatch, containsPhrase } from '../../drivers/screen/reading.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { collapseSpace, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { fillTemplate } from '../../manifests/template.ts';
import { type CheckContext, type CheckResult, excerpt, type Phrase } from './check.ts';
import { patternFinder } from './text-pattern.ts';

/** Text that only says that the app is at work. */
const PROGRESS = /^(loading|please wait|(saving|processing|submitting|sending|working)$)|^[^.…]{0,40}(…|\.\.\.)$/i;

/**
 * The longest word of each phrase, or undefined if one has none, as a pattern has. A name that
 * `fill` leaves in a text is no word of it.
 */
export function keywordsOf(phrases: readonly Phrase[], fill: (text: string) => string): string[] | undefined {
  const longestWord = (text: string): string | undefined =>
    fillTemplate(fill(text), () => ' ')
      .normalize()
      .match(/[\p{L}\p{N}]+/gu)
      ?.reduce((longest, word) => (word.length > longest.length ? word : longest));
  const words = phrases.flatMap(({ text }) =>
    text === undefined ? [] : [typeof text === 'string' ? longestWord(text) : undefined],
  );
  return words.every((word) => word !== undefined) ? words : undefined;
}

/** The result for a phrase that is not on the screen, if the last action showed it for a moment. */
export function shownBriefly({ text = '', isEnough }: Phrase, context: CheckContext): CheckResult | undefined {
  const { activity, data, lastAction, before, isNegated, screen } = context;
  const heldOn = isNegated ? undefined : context.heldOn;
  const phrase = typeof text === 'string' ? data.forMatching(text) : '';
  const says = (shown: string): boolean =>
    typeof text === 'string'
      ? phrase !== '' && containsPhrase(shown, phrase)
      : containsMatch(shown, patternFinder(text.matches, data));
  const matches = [...activity.briefTexts.values()].filter(
    (each) => each.step >= lastAction && !PROGRESS.test(each.text) && says(each.text),
  );
  const brief = matches.findLast(({ replacedBy }) => replacedBy !== undefined) ?? matches.at(-1);
  if (!brief)
    return heldOn && onlyLostText(heldOn, screen) ? { holds: true, observed: 'it has gone since' } : undefined;
  // A list that is drawn again shows a row once more before the row goes, and `not` is then about its going.
  if (isNegated && (!isEnough || (before && says(textOf(before.root))))) return undefined;
  const quote = (shown: string): string => excerpt(collapseSpace(shown), context, phrase);
  const observed = `shown briefly: ${quote(brief.text)}`;
  if (brief.replacedBy !== undefined)
    return { holds: false, unclear: true, observed: `${observed}, and then replaced by: ${quote(brief.replacedBy)}` };
  if (brief.isRow || !(isEnough || heldOn))
    return { holds: false, unclear: true, observed: `${observed}, and it is gone now` };
  activity.addNotice(brief.text);
  return { holds: true, wasBrief: true, observed };
}

/** Whether the later screen has no text of its own, and has lost no row. */
function onlyLostText(earlier: Screen, later: Screen): boolean {
  const [old, current] = [treeOf(earlier).nodes, treeOf(later).nodes];
  const rows = (nodes: typeof old): number => nodes.filter(({ role }) => role === 'row' || role === 'listitem').length;
  const known = new Set(old.filter(({ role }) => role === 'text').map(textOf));
  return (
    rows(old) === rows(current) &&
    current.every((node) => node.role !== 'text' || known.has(textOf(node)) || textOf(node) === '')
  );
}
