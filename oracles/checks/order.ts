import type { Layout } from '../../drivers/inspector.ts';
import { type Scope, scopesOf } from '../../drivers/screen/labels.ts';
import { partsOf, readingOf } from '../../drivers/screen/reading.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findPhrase, lowerName, type PhraseMatch } from '../../drivers/screen/text.ts';
import { textOf, treeOf } from '../../drivers/screen/tree.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import {
  areSeen,
  type Check,
  type CheckContext,
  type CheckResult,
  describeWithin,
  excerpt,
  ON_SCREEN,
  unclear,
} from './check.ts';
import { changesOnScroll } from './search.ts';

/** Each occurrence costs a look at what covers it. */
const MAX_OCCURRENCES = 1000;

/** A place where one of the wanted texts is shown. */
interface Occurrence extends PhraseMatch {
  text: string;
  node: ScreenNode;
  words: string;
}

/** A text that stands alone, as in a cell, is preferred to a mention of it in a sentence. */
function occurrencesIn({ nodes }: Scope, texts: readonly string[]): Occurrence[] {
  const reading = readingOf(nodes);
  const all = [...new Set(texts)].flatMap((text) => {
    const found = findPhrase(reading.text, text)
      .slice(0, MAX_OCCURRENCES + 1)
      .flatMap((match) => {
        const [part] = partsOf(reading, match);
        return part ? [{ ...match, ...part, text }] : [];
      });
    const alone = found.filter(({ node }) => lowerName(textOf(node)) === lowerName(text));
    return alone.length > 0 ? alone : found;
  });
  if (all.length > MAX_OCCURRENCES) return all;
  const isInsideOther = (own: Occurrence): boolean =>
    all.some(({ start, end }) => start <= own.start && end >= own.end && end - start > own.end - own.start);
  return all.filter((own) => !isInsideOther(own)).sort((a, b) => a.start - b.start);
}

/** Negative if a reader meets `a` first, and 0 if the boxes do not say. */
function compareBoxes(a: Layout, b: Layout): number {
  const apart = (start: 'x' | 'y', size: 'width' | 'height'): number => {
    const overlap = Math.min(a[start] + a[size], b[start] + b[size]) - Math.max(a[start], b[start]);
    return overlap < Math.min(a[size], b[size]) / 2 ? a[start] - b[start] : 0;
  };
  const [down, across] = [apart('y', 'height'), apart('x', 'width') * (a.isRightToLeft ? -1 : 1)];
  return a.isInColumns ? across || down : down || across;
}

/** Styles can reorder what the markup lists, so two texts are compared by where their rows or cards are drawn. */
async function inScreenOrder(found: Occurrence[], { screen, driver, isPast }: CheckContext): Promise<Occurrence[]> {
  const paths = new Map(found.map((each) => [each, treeOf(screen).pathToRoot(each.node).reverse().slice(1)]));
  const nodes = [...new Set([...paths.values()].flat())];
  const measured = (!isPast && (await driver.inspector?.layoutsOf(nodes))) || [];
  const layouts = new Map(nodes.map((node, index) => [node, measured[index]]));
  return found.toSorted((a, b) => {
    const [first = [], second = []] = [paths.get(a), paths.get(b)];
    // Where two wrappers overlap, as those of a grid's pinned columns do, what is inside them may still be apart.
    const level = first.findIndex((node, index) => node !== second[index]);
    const pairs =
      level < 0
        ? []
        : [
            [first[level], second[level]],
            [first.at(-1), second.at(-1)],
          ];
    const isInFrame = [...first.slice(level), ...second.slice(level)].some(({ role }) => role === 'frame');
    const orders = pairs.slice(0, isInFrame ? 1 : 2).map((pair) => {
      const [one, other] = pair.map((node) => node && layouts.get(node));
      return one && other ? compareBoxes(one, other) : 0;
    });
    return orders.find(Boolean) ?? a.start - b.start;
  });
}

const withoutRepeats = (texts: readonly string[]): string[] => texts.filter((text, at) => text !== texts[at - 1]);

/** Whether the texts are shown in the wanted order. Undefined if they are in one place and are not in another. */
export function isInOrder(shown: readonly string[], wanted: readonly string[]): boolean | undefined {
  const met = shown.reduce((count, text) => count + Number(text === wanted[count]), 0);
  if (met < wanted.length) return false;
  const [runs, round] = [withoutRepeats(shown), withoutRepeats(wanted)];
  return (runs.length % round.length === 0 && runs.every((text, at) => text === round[at % round.length])) || undefined;
}

async function readScope(scope: Scope, texts: string[], context: CheckContext): Promise<CheckResult> {
  const all = occurrencesIn(scope, texts);
  if (all.length > MAX_OCCURRENCES) return unclear(`these texts are shown over ${MAX_OCCURRENCES} times`);
  const seen = await areSeen(context, all);
  const found = all.filter((_each, index) => seen?.[index] !== false);
  const shown = (await inScreenOrder(found, context)).map(({ text }) => text);
  const listed = excerpt(shown.join(', '), context);
  const nodes = found.length > 0 ? found.map(({ node }) => node) : undefined;
  const missing = texts.find((text) => !shown.includes(text));
  if (missing !== undefined) {
    const observed = `${excerpt(missing, context)} is not shown${listed && `, only ${listed}`}`;
    return { holds: false, unclear: context.isNegated, observed, nodes };
  }
  const holds = isInOrder(shown, texts);
  return holds === undefined
    ? unclear(`${listed} (some are shown more than once, so name the list with "within")`)
    : { holds, observed: listed, nodes };
}

function scopesFor(screen: Screen, within: Target | undefined, [first = '']: string[]): Scope[] {
  return within ? scopesOf(screen, within, first) : [{ nodes: [screen.root] }];
}

export const order: Check<'order'> = {
  describe: (texts, oracle) => texts.join(', ') + describeWithin(oracle),
  traits: () => ({ ...ON_SCREEN, canTurnFalse: true }),
  async read(templates, context, oracle) {
    const { screen, data, isNegated } = context;
    const [texts, within] = data.forMatching([templates, oracle.within] as const);
    const empty = templates.find((_template, index) => texts[index]?.trim() === '');
    if (empty) return unclear(`${empty} is empty`);
    const results: CheckResult[] = [];
    for (const scope of scopesFor(screen, within, texts)) results.push(await readScope(scope, texts, context));
    const best = results.find(({ holds }) => holds) ?? results.find((result) => result.unclear) ?? results[0];
    if (!best)
      return { holds: false, unclear: isNegated, observed: `${describeTarget(within ?? '')} is not on the page` };
    const drawn = (view: Screen): Set<string> =>
      new Set(scopesFor(view, within, texts).flatMap((scope) => occurrencesIn(scope, texts).map(({ text }) => text)));
    const now = best.holds ? new Set(texts) : drawn(screen);
    const missing = texts.filter((text) => !now.has(text));
    const drawsMissing = (view: Screen): string => String(missing.some((text) => drawn(view).has(text)));
    return missing.length > 0 && (await changesOnScroll(context, [texts, within], drawsMissing))
      ? unclear(`${best.observed}. The list draws only the rows in view, so name rows that are drawn together`)
      : best;
  },
};
