import { hasReachedGoal } from '../../evidence/bundle/queries.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { CAUSES, type Cause, decisionFor } from '../../evidence/causes.ts';
import type { Attempt, GoalResult } from '../../evidence/handoff.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { type Goal, trailNameOf } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type Trail, trailPath } from '../../manifests/policy.ts';
import { formatTrail, type Step } from '../../manifests/trail.ts';
import { plainTrail } from '../../manifests/used-trails.ts';
import type { WalkRecord } from '../walk/record.ts';
import { howToAccept } from './accept-command.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';
import type { TrailEdit } from './trail-edits.ts';

/** What saving a trail adds to a goal's result, or changes in it. */
type Saved = Partial<Pick<GoalResult, 'trail' | 'unfinishedTrail' | 'outcome' | 'cause'>>;

type Proposed = Omit<NonNullable<GoalResult['trail']>, 'status'>;

/** Why a proposal cannot be written as it is, and what to do. */
const OBSTACLES = {
  redacted:
    "A value in the new trail was redacted, so it would not replay. Move that value to the goal's data, and walk again.",
  edited: 'The trail was edited during the walk, and has been left as it is. Walk again.',
  shared: 'Another row or goal was reached with other steps, and they share one trail. Edit it to suit them all.',
  used: 'The new steps would replace a "use", or a part of one, so no file can take them. Edit the trails by hand.',
};

/** The trails of one run: those that it began with, and those that it records or proposes. */
export class TrailStore {
  readonly #plan: Plan;
  readonly #options: WalkOptions;
  readonly #bundle: BundleWriter;
  /** By name: the trails that this run has written, for the next walks that share them. */
  readonly #written = new Map<string, Trail>();
  /** The names of the trails that, as they are now, have taken a walk to its goal. */
  readonly #proven = new Set<string>();
  /** By goal id: changes to trails that are shared or have a `use`. They wait until every goal has had its say. */
  readonly #waiting = new Map<string, TrailEdit[]>();
  #users: Promise<Map<string, string[]>> | undefined;

  constructor(plan: Plan, options: WalkOptions, bundle: BundleWriter) {
    this.#plan = plan;
    this.#options = options;
    this.#bundle = bundle;
  }

  /** A gate and a dry run leave the checkout as they found it. */
  get #mayWrite(): boolean {
    return this.#plan.proposed === undefined && !this.#options.dryRun;
  }

  get acceptsHealing(): boolean {
    return this.#plan.environment.healed === 'pass' || this.#isUpdating;
  }

  open(goal: Goal): { trail: Trail | undefined; doubt: string | undefined } {
    const { id, name } = goal;
    const written = this.#written.get(trailNameOf(goal));
    const doubt = written && 'The trail was recorded in this run by another walk, and may not suit this one.';
    return { trail: written ?? this.#plan.trails.get(id) ?? this.#plan.trails.get(name), doubt };
  }

  /** Puts the trail of a walk that reached its goal in the bundle, and in the project if it is new or was asked for. */
  async save(goal: Goal, { attempt, trail: steps }: WalkRecord): Promise<Saved> {
    const { updateTrails, dryRun } = this.#options;
    const name = trailNameOf(goal);
    const isReplay = attempt.planner === 'trail' && !attempt.healed;
    if (isReplay && !attempt.cause) this.#proven.add(name);
    const replayed = isReplay ? this.open(goal).trail : undefined;
    if (steps && replayed) return { trail: { status: 'replayed', path: replayed.path } };
    if (!steps?.length) return {};
    if (!hasReachedGoal(attempt)) return this.#keepUnfinished(goal, attempt, steps);
    if (dryRun && !attempt.healed) return {};

    const original = this.#plan.trails.get(goal.name);
    if (original && (await this.#isShared(original))) return this.#proposeShared(goal, attempt, original, steps);

    const [text, proposed] = [formatTrail(steps), `${this.#plan.list}/${goal.id}/trail.yaml`];
    const [{ writeTrail }, { diffOf, keyOf }] = await Promise.all([
      import('./trail-file.ts'),
      import('./trail-text.ts'),
      this.#bundle.write(proposed, text),
    ]);
    const current = this.open(goal).trail;
    const path = current?.path ?? trailPath(name);
    const isSame = current !== undefined && keyOf(current.steps) === keyOf(steps);
    const base = isSame ? original : current;
    const trail = { path, proposed, diff: base && diffOf(path, base.steps, steps), replaces: base?.digest ?? null };
    const written: Saved = { trail: { ...trail, status: original ? 'updated' : 'recorded' } };
    if (isSame && this.#written.has(name)) return written;

    const isWanted = this.#mayWrite && (updateTrails || !current);
    const propose = (next: string, cause?: Cause): Saved => proposal(trail, next, attempt, cause);
    const notWritten = (next: string): Saved => this.#notWritten(trail, next, attempt);
    if (text.includes(REDACTED)) return notWritten(OBSTACLES.redacted);
    if (this.#proven.has(name) && !isSame)
      return notWritten(`${OBSTACLES.shared} To take this row's steps anyway, ${this.#howToAccept(goal)}`);
    if (!isWanted) return propose(this.#toAccept(goal));
    try {
      const saved = writeTrail(this.#plan.root, name, steps, current);
      if (!saved) return notWritten(OBSTACLES.edited);
      this.#written.set(name, { ...plainTrail(name, path, steps), ...saved });
      this.#proven.add(name);
      return written;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `The goal was reached, but ${error.message}`;
      return propose(`Make the file writable, and ${this.#howToAccept(goal)}`, { code: 'evidence_lost', message });
    }
  }

  /** Writes the changes that have waited for the run's end. Gives the results that this changes. */
  async finish(results: readonly GoalResult[]): Promise<GoalResult[]> {
    if (this.#waiting.size === 0) return [];
    const { votesOf, writeAgreed } = await import('./shared-trails.ts');
    const votes = votesOf(results, ({ id }) => this.#waiting.get(id) ?? []);
    const obstacles = writeAgreed(this.#plan.root, votes, await this.#goalsByTrail());
    return results.flatMap((result) => {
      const { id, trail } = result;
      if (!trail || !this.#waiting.has(id)) return [];
      const obstacle = obstacles.get(id);
      const updated: Saved = { trail: { ...trail, status: 'updated', next: undefined } };
      return { ...result, ...(obstacle ? this.#notWritten(trail, obstacle, result) : updated) };
    });
  }

  /** The steps go only to the bundle, because a replay of half a trail would blame the app. */
  async #keepUnfinished(goal: Goal, { cause }: Attempt, steps: readonly Step[]): Promise<Saved> {
    if (!cause || CAUSES[cause.code].owner === 'runner' || !this.#plan.policy.contract.value.goals[goal.name])
      return {};
    const unfinishedTrail = `${this.#plan.list}/${goal.id}/unfinished-trail.yaml`;
    const advice = `# These steps did not reach the goal. Correct and finish them, and save them as ${trailPath(trailNameOf(goal))}.`;
    await this.#bundle.write(unfinishedTrail, `${advice}\n${formatTrail(steps)}`);
    return { unfinishedTrail };
  }

  get #isUpdating(): boolean {
    return this.#mayWrite && this.#options.updateTrails === true;
  }

  #goalsByTrail(): Promise<Map<string, string[]>> {
    this.#users ??= import('./trail-edits.ts').then(({ goalsByTrail }) => goalsByTrail(this.#plan.policy));
    return this.#users;
  }

  /** Who else uses a trail matters only if it is to be written, and finding out reads every trail. */
  async #isShared({ name, used }: Trail): Promise<boolean> {
    if (used.size > 0 || this.#plan.goals.some(({ trail }) => trail === name)) return true;
    return this.#isUpdating && ((await this.#goalsByTrail()).get(name)?.length ?? 0) > 1;
  }

  async #proposeShared(goal: Goal, attempt: Attempt, own: Trail, steps: readonly Step[]): Promise<Saved> {
    const [{ editsOf }, { proposeEdits }, { diffOf }] = await Promise.all([
      import('./trail-edits.ts'),
      import('./shared-trails.ts'),
      import('./trail-text.ts'),
    ]);
    const edits = editsOf(own, steps);
    // A planner that started afresh has not found a used trail wrong by taking another way.
    if (!edits || (!attempt.healed && edits.some(({ trail }) => trail !== own)))
      return this.#notWritten({ path: own.path, diff: diffOf(own.path, own.steps, steps) }, OBSTACLES.used, attempt);
    const trail = await proposeEdits(own, edits, this.#bundle, `${this.#plan.list}/${goal.id}`);
    if (JSON.stringify(steps).includes(REDACTED)) return this.#notWritten(trail, OBSTACLES.redacted, attempt);
    if (this.#isUpdating) this.#waiting.set(goal.id, edits);
    return proposal(trail, this.#toAccept(goal), attempt);
  }

  /** Whoever asked for the trail to be updated must not be left thinking that it was. */
  #notWritten(trail: Proposed, next: string, attempt: Attempt): Saved {
    const message = `The goal was reached, but ${trail.used ? 'its trail' : trail.path} was not written.`;
    const cause: Cause = { code: attempt.healed ? 'trail_healed' : 'evidence_lost', message };
    return proposal(trail, next, attempt, this.#isUpdating ? cause : undefined);
  }

  #toAccept(goal: Goal): string {
    return `Read the changes to the trail. If they are right, ${this.#howToAccept(goal)}`;
  }

  #howToAccept({ id }: Goal): string {
    return howToAccept(id, this.#plan.variables, this.#options.out, this.#bundle.dir);
  }
}

function proposal(trail: Proposed, next: string, attempt: Attempt, cause: Cause | null = attempt.cause): Saved {
  return { trail: { ...trail, status: 'proposed', next }, ...(cause && conclusionOf(cause, next, attempt)) };
}

function conclusionOf({ code, message }: Cause, next: string, { cause, events }: Attempt): Saved {
  const evidence = cause?.evidence ?? (events ? [events] : []);
  return { outcome: decisionFor({ code, message }).outcome, cause: { code, message, next, evidence } };
}
