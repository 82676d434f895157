import { hasReachedGoal } from '../../evidence/bundle/queries.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { type Cause, decisionFor } from '../../evidence/causes.ts';
import type { Attempt, GoalResult } from '../../evidence/handoff.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import type { Goal } from '../../manifests/goals.ts';
import { InputError } from '../../manifests/input-error.ts';
import { type Trail, trailPath } from '../../manifests/policy.ts';
import { formatTrail } from '../../manifests/trail.ts';
import type { WalkRecord } from '../walk/record.ts';
import { howToAccept } from './accept-command.ts';
import type { WalkOptions } from './options.ts';
import type { Plan } from './plan.ts';

/** What saving a trail adds to a goal's result, or changes in it. */
type Saved = Partial<Pick<GoalResult, 'trail' | 'outcome' | 'cause'>>;

/** Why a proposal cannot be written as it is, and what to do. */
const OBSTACLES = {
  redacted:
    "A value in the new trail was redacted, so it would not replay. Move that value to the goal's data, and walk again.",
  edited: 'The trail was edited during the walk, and has been left as it is. Walk again.',
  shared:
    'Another row of the matrix reached its goal with other steps, and all rows share one trail. Edit it to suit them all.',
};

/** The trails of one run: those that it began with, and those that it records or proposes. */
export class TrailStore {
  readonly #plan: Plan;
  readonly #options: WalkOptions;
  readonly #bundle: BundleWriter;
  /** By goal name: the trails that this run has written, for the next rows of their matrix. */
  readonly #written = new Map<string, Trail>();
  /** The names of the goals whose trail, as it is now, has taken a row to its goal. */
  readonly #proven = new Set<string>();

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
    return this.#plan.environment.healed === 'pass' || (this.#mayWrite && this.#options.updateTrails === true);
  }

  open({ id, name }: Goal): { trail: Trail | undefined; doubt: string | undefined } {
    const written = this.#written.get(name);
    const doubt = written && 'The trail was recorded in this run by another walk, and may not suit this one.';
    return { trail: written ?? this.#plan.trails.get(id) ?? this.#plan.trails.get(name), doubt };
  }

  /** Puts the trail of a walk that reached its goal in the bundle, and in the project if it is new or was asked for. */
  async save(goal: Goal, { attempt, trail: steps }: WalkRecord): Promise<Saved> {
    const { updateTrails, dryRun } = this.#options;
    const isReplay = attempt.planner === 'trail' && !attempt.healed;
    if (isReplay && !attempt.cause) this.#proven.add(goal.name);
    const replayed = isReplay ? this.open(goal).trail : undefined;
    if (steps && replayed) return { trail: { status: 'replayed', path: replayed.path } };
    if (!steps?.length || !hasReachedGoal(attempt) || (dryRun && !attempt.healed)) return {};

    const [text, proposed] = [formatTrail(steps), `${this.#plan.list}/${goal.id}/trail.yaml`];
    const [{ writeTrail }, { diffOf, keyOf }] = await Promise.all([
      import('./trail-file.ts'),
      import('./trail-text.ts'),
      this.#bundle.write(proposed, text),
    ]);
    const [original, current] = [this.#plan.trails.get(goal.name), this.open(goal).trail];
    const path = current?.path ?? trailPath(goal.name);
    const isSame = current !== undefined && keyOf(current.steps) === keyOf(steps);
    const base = isSame ? original : current;
    const trail = { path, proposed, diff: base && diffOf(path, base.steps, steps), replaces: base?.digest ?? null };
    const written: Saved = { trail: { ...trail, status: original ? 'updated' : 'recorded' } };
    if (isSame && this.#written.has(goal.name)) return written;

    const isWanted = this.#mayWrite && (updateTrails || !current);
    const propose = (next: string, cause: Cause | null = attempt.cause): Saved => ({
      trail: { ...trail, status: 'proposed', next },
      ...(cause && conclusionOf(cause, next, attempt)),
    });
    // Whoever asked for the trail to be updated must not be left thinking that it was.
    const notWritten = (next: string): Saved =>
      isWanted && updateTrails
        ? propose(next, {
            code: attempt.healed ? 'trail_healed' : 'evidence_lost',
            message: `The goal was reached, but ${path} was not written.`,
          })
        : propose(next);
    if (text.includes(REDACTED)) return notWritten(OBSTACLES.redacted);
    if (this.#proven.has(goal.name) && !isSame)
      return notWritten(`${OBSTACLES.shared} To take this row's steps anyway, ${this.#howToAccept(goal)}`);
    if (!isWanted) return propose(`Read the changes to the trail. If they are right, ${this.#howToAccept(goal)}`);
    try {
      const saved = writeTrail(this.#plan.root, goal.name, steps, current);
      if (!saved) return notWritten(OBSTACLES.edited);
      this.#written.set(goal.name, saved);
      this.#proven.add(goal.name);
      return written;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const message = `The goal was reached, but ${error.message}`;
      return propose(`Make the file writable, and ${this.#howToAccept(goal)}`, { code: 'evidence_lost', message });
    }
  }

  #howToAccept({ id }: Goal): string {
    return howToAccept(id, this.#plan.variables, this.#options.out, this.#bundle.dir);
  }
}

function conclusionOf({ code, message }: Cause, next: string, { cause, events }: Attempt): Saved {
  const evidence = cause?.evidence ?? (events ? [events] : []);
  return { outcome: decisionFor({ code, message }).outcome, cause: { code, message, next, evidence } };
}
