import type { Cause } from '../../evidence/causes.ts';
import type { GuardedAction } from '../../evidence/handoff.ts';
import type { Grant } from '../../manifests/environment.ts';
import type { Activity } from '../activity.ts';
import type { Commits, GrantedWrite, Occasion } from './commits.ts';
import { GUARDED_RULE, liftingEntry } from './listed.ts';
import type { RequiredGrant } from './required-grants.ts';
import type { Trigger } from './trigger.ts';

export interface GrantPolicy {
  grants: readonly Grant[];
  repeat: boolean;
  dryRun: boolean;
  sandboxPurchases: boolean;
}

/** A control that is about to be used, or a write that is about to leave. */
export interface Candidate {
  needs: RequiredGrant[];
  /** Such as `POST /orders from button "Pay"`. */
  what: string;
  occasion: Occasion;
  trigger: Trigger | undefined;
  write?: GrantedWrite;
}

export const NOUNS: Record<Grant, string> = { purchase: 'a purchase', signup: 'a sign-up', delete: 'a deletion' };

/** Says whether a goal's grants cover a commit, and puts each refusal and each commit on the record. */
export class Grants {
  readonly #policy: GrantPolicy;
  readonly #activity: Activity;
  readonly #commits: Commits;

  constructor(policy: GrantPolicy, activity: Activity, commits: Commits) {
    this.#policy = policy;
    this.#activity = activity;
    this.#commits = commits;
  }

  /** Why the goal may not use the grant, if it may not. `earlier` is the commit that this one would repeat. */
  objection(grant: Grant, earlier?: GuardedAction): Cause | undefined {
    const { dryRun, grants, sandboxPurchases, repeat } = this.#policy;
    const isGranted = grants.includes(grant);
    if (dryRun) {
      const forReal = isGranted ? 'A real walk would do it.' : `A real walk would need "grants: [${grant}]".`;
      return { code: 'dry_run', message: `This is a dry run, so it stops here. ${forReal}` };
    }
    if (!isGranted) return { code: 'action_refused', message: `To allow it, add "grants: [${grant}]" to the goal.` };
    if (grant === 'purchase' && !sandboxPurchases) {
      return {
        code: 'purchase_not_sandboxed',
        message: 'The goal grants it, but the manifest does not say "sandboxPurchases: true".',
      };
    }
    return earlier && !repeat
      ? { code: 'repeat_refused', message: `It already went through in step ${earlier.step}.` }
      : undefined;
  }

  /** Records the candidate's refusal and gives its cause, unless the grants cover all that it needs. */
  refuse(candidate: Candidate): Cause | undefined {
    const { needs, what, occasion, trigger, write } = candidate;
    for (const action of this.#actionsOf(candidate)) {
      const { grant, reason, rule, by } = action;
      const objection = this.objection(grant, this.#commits.repeated(grant, occasion, write)?.action);
      if (!objection) continue;
      const isLiftable = objection.code !== 'repeat_refused' && !needs.some((need) => need.rule === GUARDED_RULE);
      const lift = isLiftable
        ? ` If it is harmless, add this to the manifest: ${liftingEntry(trigger, write?.request)}`
        : '';
      const message = `Refused ${what}: it may be ${NOUNS[grant]}, because ${reason} (rule ${rule}). ${objection.message}${lift}`;
      if (this.#activity.refusals.length === 0) this.#activity.refusals.push(action);
      this.#activity.log({ type: 'refusal', message, grant, by });
      return { code: objection.code, message };
    }
    return undefined;
  }

  allow(candidate: Candidate): void {
    const { input, control } = candidate.occasion;
    for (const action of this.#actionsOf(candidate)) {
      const { grant, what, by } = action;
      this.#commits.add(action, { input, control }, candidate.write);
      this.#activity.log({ type: 'commit', message: `${what} is allowed by the ${grant} grant`, grant, by });
    }
  }

  #actionsOf({ needs, what, write }: Candidate): GuardedAction[] {
    return needs.map((need) => ({ ...need, by: write ? 'request' : 'control', what, step: this.#activity.step }));
  }
}
