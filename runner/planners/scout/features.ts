import { nameOf } from '../../../drivers/screen/tree.ts';
import { type Control, wordsOfAddress } from '../search/page-model.ts';
import { has, LABELS, MORE_LABELS, overlap, similarity, type Words, without, wordsOf } from '../search/words.ts';
import { isAbout, namesKind, saysAction, subjectOf, wordsAround } from './asked.ts';
import { addressMatch } from './hints.ts';
import type { Situation } from './progress.ts';
import type { Subtask } from './subtasks.ts';
import { TASKS } from './tasks.ts';
import { WEIGHTS } from './weights.ts';

/** What speaks for a move, each from 0 to 1. weights.ts says what each one means. */
export type Features = { [Name in keyof typeof WEIGHTS]?: number | undefined };

/** Words of a control that only shows something. */
export const SHOWING_WORDS = wordsOf('view show open see go proceed details all list items');

export const scoreOf = (features: Features, weights = WEIGHTS): number =>
  Object.entries(features).reduce((sum, [name, value = 0]) => sum + value * weights[name as keyof Features], 0);

/** Whether a control opens a menu, a tab or a panel. "My account" does, but "Lock account" changes data. */
export function isOpener({ node, wording, words }: Control): boolean {
  if (node.expanded !== undefined) return !node.expanded;
  if (node.role === 'tab') return !node.selected;
  const hasNoOtherWords =
    !/\p{L}/u.test(nameOf(node)) ||
    has(wording, 'menu') ||
    without(words, wordsOf(LABELS.menu)).every((word) => /\d/.test(word));
  // A checkbox that calls itself a button shows a menu without a script.
  const isMenu = node.role === 'menu' || (node.role === 'button' && node.field?.type === 'checkbox');
  return isMenu || (!node.submits && has(wording, LABELS.menu) && hasNoOtherWords);
}

/** The names in a subtask that the page is not yet about. */
export function soughtBy({ names, noun, task, values }: Subtask, { page }: Situation): string[] {
  if (task === 'buy') return [];
  const unused = values.flatMap(({ text, isUsed, category }) => (isUsed || category ? [] : (text ?? [])));
  const all = task === 'addToCart' ? [`${noun} ${names[0] ?? ''}`.trim()] : [...names, ...unused];
  return all.filter((name) => name !== '' && overlap(wordsOf(name), page.headings) < 1);
}

export const routesOf = ({ task, noun }: Subtask): readonly string[] =>
  TASKS[task === 'open' && noun === 'checkout' ? 'buy' : task].routes ?? [];

/** The words of a label that say where it leads. */
const ownWords = ({ words }: Control): Words => without(words, SHOWING_WORDS).filter((word) => !/\d/.test(word));

const rowWords = (control: Control, { page }: Situation): Words =>
  page.isRepeated(control) || page.tree.closest(control.node, ({ role }) => role === 'row')
    ? wordsAround(control, page)
    : [];

/** How usual a way to the subtask the label is. Each word that neither the convention nor the subtask has makes it less so. */
function routeMatch(control: Control, subtask: Subtask, situation: Situation): number {
  const { page, progress } = situation;
  const { wording, url, node } = control;
  const routes = routesOf(subtask);
  const extra = (usual: string): number =>
    nameOf(node) ? without(ownWords(control), [...subtask.words, ...wordsOf(usual)]).length : 0;
  const menus = `${MORE_LABELS}, main menu`;
  if (/^(create|edit|remove|download|other|switch)/.test(subtask.task) && !url && has(wording, menus))
    return Number(extra(menus) === 0);
  const seeks = `${TASKS.search.labels}, ${LABELS.nextPage}`;
  if (has(wording, seeks) && soughtBy(subtask, situation).length > 0) return 1 / (2 + extra(seeks));
  const rank = routes.findLastIndex((phrases) => has(wording, phrases));
  if (rank < 0 || (has(wording, '^edit') && !isAbout(control, subtask, situation))) return 0;
  // A state that must be passed may lie on any of the ways. A page about the right kind of thing is not left for an unlikely one.
  const steps = progress.hasStatesAhead ? 1 : rank * (overlap(wordsOf(subtask.noun), page.headings) === 1 ? 3 : 1);
  return 1 / (1 + steps) / (1 + extra(`${routes} ${LABELS.menu}`) / 2);
}

function subtaskFeatures(control: Control, subtask: Subtask, situation: Situation): Features {
  const { page, progress } = situation;
  const { words, url } = control;
  const { task, verb } = subtask;
  const [labels, names, row] = [
    wordsOf(TASKS[task].labels ?? ''),
    wordsOf(subtask.names.join(' ')),
    rowWords(control, situation),
  ];
  const inLabel = (sought: Words): number => overlap(sought, words) ** 2 * (0.7 + 0.3 * overlap(words, subtask.words));
  const name = Math.max(
    0,
    ...soughtBy(subtask, situation)
      .map(wordsOf)
      .flatMap((sought) => [inLabel(sought), 0.7 * Math.floor(overlap(sought, row))]),
  );
  const topic = without([...subtask.words, ...progress.appWords], task === 'other' ? names : [...names, ...verb]);
  const plain = without(ownWords(control), labels);
  const address = url ? wordsOfAddress(url) : [];
  const newAddress = without(address, wordsOfAddress(page.url));
  const hasNoThing = task === 'create' || task === 'search';
  const isOwn = hasNoThing
    ? namesKind([...words, ...subjectOf(page)], subtask, situation)
    : isAbout(control, subtask, situation);
  const isOfOtherRow = name === 0 && ((page.isRepeated(control) && !isOwn) || (row.length > 0 && isOpener(control)));
  // In an app of another language, the URL may still say "edit".
  const inAddress =
    TASKS[task].endsBy === 'form' && overlap(labels, newAddress) > 0 ? 0.4 + 0.4 * overlap(names, address) : 0;
  const ways = isOfOtherRow
    ? {}
    : {
        verb: (saysAction(control, subtask, situation) ? 1 : inAddress) / (isOwn ? 1 : 2),
        route: routeMatch(control, subtask, situation),
      };
  // The rest of "Sign in as a customer" or "Buy it with Standard shipping" does not say where to go.
  if (/^(sign|buy)/.test(task)) return ways;
  const noun = Math.max(
    similarity(plain, topic),
    similarity(plain, wordsOf(subtask.noun)),
    page.isRepeated(control) ? similarity(row, topic) : 0,
  );
  return {
    ...ways,
    name,
    noun,
    address: (overlap(topic, newAddress) + overlap(topic, row.length > 0 ? newAddress : address)) / 2,
  };
}

/** How likely a control is to lead toward the goal. */
export function featuresOf(control: Control, situation: Situation): Features {
  const { page, progress } = situation;
  const { url, words, wording } = control;
  const { hints, pending, due, scope } = progress;
  // The oracles describe the last page, so they say less the more there is left to do.
  const nearness = progress.hasStatesAhead ? 1 : 1 / (1 + pending.filter(({ task }) => task !== 'open').length);
  const row = rowWords(control, situation);
  const matches = hints.words.map((wanted) =>
    Math.max(similarity(words, wanted), similarity(ownWords(control), wanted), Math.floor(overlap(wanted, row)) / 2),
  );
  const proceeds = has(wording, `${LABELS.proceed}, ^done$, ^finish$`) && !has(wording, 'shopping, browsing');
  const features: Features = {
    oracleAddress: url ? nearness * addressMatch(hints, url) : 0,
    oracleWords: nearness * Math.max(0, ...matches),
    route: Number(proceeds) / 2,
    opener: Number(isOpener(control)),
    revealed: Number(
      page.url === progress.previous?.url && progress.isNew(control, page) && !has(wording, LABELS.dismiss),
    ),
  };
  // A link that only drops the page's query leads nowhere new.
  for (const [index, subtask] of url === page.url.split('?')[0] ? [] : due.entries())
    for (const [name, value] of Object.entries(subtaskFeatures(control, subtask, situation)) as [
      keyof Features,
      number,
    ][])
      features[name] = Math.max(features[name] ?? 0, index === 0 ? value : value / 2);
  return {
    ...features,
    leaves: Number(url !== undefined && scope !== undefined && !url.startsWith(scope) && !features.name),
  };
}
