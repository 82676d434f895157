import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Cause, causeOf, WalkError } from '../../evidence/causes.ts';
import { InputError } from '../../manifests/input-error.ts';
import { ExplorationLog } from '../explore/exploration-log.ts';
import { type ExploreOptions, planExploration } from '../explore/explore.ts';
import { hasModel } from '../planners/model/settings.ts';
import { runWithoutBundle } from '../record/replay.ts';
import type { Plan } from '../run/plan.ts';
import { Services } from '../run/services.ts';
import { type Journey, journeysOf } from './journeys.ts';
import { Rehearsal, type Suggestion } from './rehearsal.ts';
import { SUGGESTED_FOLDER, writeSuggestions } from './suggested-files.ts';
import { Survey } from './survey.ts';

export interface SuggestOptions extends Omit<ExploreOptions, 'out' | 'allowWrites'> {
  signal: AbortSignal;
  model?: string;
  force?: boolean;
}

/** `goals` are by id. With a `cause`, the app could not be explored, and nothing was written. */
export type Suggested = { root: string; goals: Map<string, Suggestion>; text: string } | { cause: Cause };

const DEFAULT_STEPS = 80;
const MAX_REHEARSED = { forms: 12, visits: 12 };
const MAX_GOALS = 12;
/** With no model to judge them, half of the goals may be forms. */
const MAX_FORMS = 6;

const isVisit = ({ kind }: Journey): boolean => kind === 'visit';

async function rehearse(
  journeys: readonly Journey[],
  plan: Plan,
  options: SuggestOptions,
  services: Services,
): Promise<Suggestion[]> {
  const chosen = [
    ...journeys.filter((each) => !isVisit(each)).slice(0, MAX_REHEARSED.forms),
    ...journeys.filter(isVisit).slice(0, MAX_REHEARSED.visits),
  ];
  const rehearsals = chosen.map((journey, index) => new Rehearsal(journey, `rehearsal-${index + 1}`, options.as));
  const goals = [...plan.goals.slice(0, -1), ...rehearsals.map(({ goal }) => goal)];
  // No purchase is sent, so none needs a sandbox.
  const environment = { ...plan.environment, sandboxPurchases: true, preflight: [] };
  if (rehearsals.length > 0) await runWithoutBundle({ ...plan, goals, environment }, options, rehearsals, services);
  return rehearsals.flatMap(({ suggestion }) => suggestion ?? []);
}

async function choose(
  all: Suggestion[],
  { variables }: Plan,
  { model, signal, onProgress }: SuggestOptions,
): Promise<Suggestion[]> {
  const plain = [...all.filter((each) => !isVisit(each)).slice(0, MAX_FORMS), ...all.filter(isVisit)].slice(
    0,
    MAX_GOALS,
  );
  if (!hasModel(variables) || all.length === 0) return plain;
  const { chooseWithModel } = await import('./model-choice.ts');
  const chosen = await chooseWithModel(all, { variables, model, signal, count: MAX_GOALS }).catch((error: unknown) => {
    if (!(error instanceof WalkError)) throw error;
    onProgress?.({ type: 'note', message: `The goals were chosen without the model. ${causeOf(error).message}` });
    return [];
  });
  return chosen.length > 0 ? chosen.slice(0, MAX_GOALS) : plain;
}

/** Explores, rehearses the journeys that it found, and writes them as goals. It rejects only with an InputError. */
export async function suggest(options: SuggestOptions): Promise<Suggested> {
  const [survey, log, services] = [new Survey(), new ExplorationLog(), new Services()];
  const { plan, client } = await planExploration({ steps: DEFAULT_STEPS, ...options }, { survey: survey.movesOn, log });
  if (existsSync(join(plan.root, SUGGESTED_FOLDER)) && !options.force)
    throw new InputError(`${SUGGESTED_FOLDER} exists, and may hold your edits. Move it away, or pass --force.`);
  try {
    const results = await runWithoutBundle(plan, options, client, services);
    // A defect or an unlisted host only rules out the journeys that meet it.
    const stop = results.find(({ cause }) => cause && !['defects_found', 'unlisted_host'].includes(cause.code))?.cause;
    const cause = stop ?? (survey.pages.size === 0 ? results[0]?.cause : undefined);
    if (cause) return { cause };
    const rehearsed = await rehearse(journeysOf(survey.pages, log.ways(), options.start), plan, options, services);
    const chosen = await choose(rehearsed, plan, options);
    if (options.signal.aborted) return { cause: { code: 'interrupted', message: 'It was interrupted.' } };
    return { root: plan.root, ...(await writeSuggestions(chosen, plan, options.as)) };
  } finally {
    await (await services.stop()).closing;
  }
}
