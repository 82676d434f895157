// Walks a journey with every write answered in the browser, to learn what it sends, what it needs and how it ends.

import type { PendingWrite } from '../../drivers/guard/diverted-writes.ts';
import { containsPhrase } from '../../drivers/screen/reading.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { textOf, treeOf } from '../../drivers/screen/tree.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { goalSchema } from '../../manifests/contract.ts';
import type { Grant } from '../../manifests/environment.ts';
import type { Goal } from '../../manifests/goals.ts';
import { GRANTS } from '../../manifests/grants.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { listEntries } from '../../manifests/trail.ts';
import { openSignedIn } from '../auth/signed-out.ts';
import { overlap, wordsOf } from '../planners/search/words.ts';
import { replayAsFarAsItGoes } from '../record/replay.ts';
import type { RunClient } from '../run/goal-runner.ts';
import { globOf } from '../run/propose-oracles.ts';
import type { Walk } from '../walk/walk.ts';
import type { Journey } from './journeys.ts';

export interface Suggestion extends Journey {
  grants: Grant[];
  expect: Oracle[];
  /** Its write was not sent, so nobody has seen its oracles hold. */
  writes: boolean;
}

const MAX_HEADING_LENGTH = 60;

/** A heading or a title that the last page has and the first has not. Other texts change with the app's data. */
function pageOracles(start: Screen, end: Screen, name: string): Oracle[] {
  const isTelling = (text: string): boolean =>
    /\p{L}{3}/u.test(text) && text.length <= MAX_HEADING_LENGTH && !/\d|\{\{|\*/.test(text) && !text.includes(REDACTED);
  const headings = treeOf(end)
    .nodes.filter(({ role }) => role === 'heading')
    .map(textOf)
    .filter(isTelling);
  const fresh = headings.filter((text) => !containsPhrase(textOf(start.root), text));
  // A heading that shares no word with its link may only say how things stand, as "No results" does.
  const named = headings.find((text) => overlap(wordsOf(text), wordsOf(name)) > 0);
  const title = end.title !== start.title && isTelling(end.title) ? end.title : undefined;
  const heading = named ?? (title ? undefined : fresh[0]);
  const hasMoved = globOf(end.url) !== globOf(start.url);
  const own: Oracle[] = [
    ...(title ? [{ title }] : []),
    ...(heading ? [{ visible: { role: 'heading', name: heading } }] : []),
  ];
  const isNew = hasMoved || title !== undefined || fresh.includes(heading ?? '');
  return own.length > 0 && isNew ? [...(hasMoved ? [{ url: globOf(end.url) }] : []), ...own] : [];
}

export class Rehearsal implements RunClient {
  readonly goalId: string;
  readonly goal: Goal;
  /** Set once the journey has been walked to its end, if its effect can be proved. */
  suggestion: Suggestion | undefined;
  readonly #journey: Journey;
  readonly #writes: PendingWrite[] = [];
  // What a step sets off is answered in the browser, and any other write is withheld.
  readonly request: RunClient['request'] = {
    withholds: 'writes',
    diverts: (write) => write.isPrompted && this.#writes.push(write) > 0,
  };

  constructor(journey: Journey, id: string, as: string | undefined) {
    this.#journey = journey;
    this.goalId = id;
    // The user's secrets are not asked for, since nothing is sent. All grants are given, to see which are used.
    const data = Object.fromEntries(
      Object.entries(journey.data).map(([name, entry]) => [
        name,
        typeof entry === 'string' ? entry : `Stand-in-${name}-{{unique}}@example.test`,
      ]),
    );
    this.goal = { ...goalSchema.parse({ as, start: journey.start, data, grants: GRANTS }), id, name: id };
  }

  readonly drive = async (walk: Walk): Promise<void> => {
    const { driver, privacy, guard, activity } = walk.context;
    const { steps } = this.#journey;
    walk.report({ hasOwnChecks: true });
    const start = await openSignedIn(walk);
    if ((await replayAsFarAsItGoes(walk, steps)).done < steps.length) return;
    const write = this.#writes.findLast(({ step }) => step === activity.step);
    const isBroken = activity.requests.some(({ kind, status = 0 }) => kind === 'navigation' && status >= 400);
    const expect = isBroken ? [] : this.#oracles(walk, write, start, privacy.redactedCopy(await driver.observe()));
    const grants = [
      ...new Set([...this.#writes.flatMap((each) => each.grants), ...guard.committed.map(({ grant }) => grant)]),
    ];
    const suggestion = { ...this.#journey, grants, expect, writes: this.#writes.length > 0 };
    if (
      expect.length > 0 &&
      !JSON.stringify(privacy.redactor.record([expect, steps, this.#journey.start])).includes(REDACTED)
    )
      this.suggestion = suggestion;
  };

  #oracles({ context }: Walk, write: PendingWrite | undefined, start: Screen, end: Screen): Oracle[] {
    const { kind, name, mark, steps } = this.#journey;
    if (kind === 'visit') return this.#writes.length === 0 ? pageOracles(start, end, name) : [];
    const isShown = mark && containsPhrase(textOf(end.root), context.data.text(mark.value));
    // With no write, the app keeps its data in the browser, or has not taken the form.
    if (!write)
      return isShown && globOf(start.url) === globOf(end.url) ? [{ text: mark.value, afterReload: true }] : [];
    const accepted: Oracle[] = write.isMessage
      ? []
      : [{ request: { method: write.method as 'POST', path: globOf(write.url) } }];
    // A server may refuse a form with status 200, so each goal also needs the page to show the effect.
    const password = listEntries(steps.at(-2)?.fill ?? {}).find(({ value }) => value === '{{password}}');
    if (password) return [...accepted, { not: { visible: password.target } }];
    if (!mark) return [];
    const field = mark.label ? { value: { [mark.label]: mark.value } } : undefined;
    const shown: Oracle = field ? { any: [{ text: mark.value }, field] } : { text: mark.value };
    return [...accepted, { ...shown, afterReload: true }];
  }
}
