import type { Variable } from '../../drivers/data/goal-data.ts';
import type { Identity, Platform } from '../../drivers/driver.ts';
import type { GuardPolicy } from '../../drivers/guard/guard.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { Claim, ModelRoute, StepRecord } from '../../evidence/handoff.ts';
import type { Redactor } from '../../evidence/redaction.ts';
import type { SecretReader } from '../../manifests/access.ts';
import type { States } from '../../manifests/contract.ts';
import type { Environment } from '../../manifests/environment.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { FileSource } from '../../manifests/policy.ts';
import type { Step } from '../../manifests/trail.ts';
import type { Planner } from '../planners/planner.ts';
import type { GoalWalk } from './goal-walk.ts';

/** What every walk of a run shares. */
export interface WalkSetting {
  platform: Platform;
  /** With `baseUrl` as walked. */
  environment: Environment;
  states: States;
  /** Where uploads are read from. */
  files: FileSource;
  bundle: BundleWriter;
  /** Knows every secret of the run. */
  redactor: Redactor;
  readSecret: SecretReader;
  dryRun: boolean;
  /** Aborted, with a Halt, when the run is interrupted or the app has died. */
  signal: AbortSignal;
  onModel(route: ModelRoute): void;
}

/** One try at one goal. */
export interface WalkRequest {
  goal: Goal;
  /** Its folder in the bundle. */
  folder: string;
  trail: readonly Step[] | undefined;
  isTrailPartial?: boolean | undefined;
  /** The planner for when there is no trail, or it has drifted. */
  createPlanner(): Promise<Planner | undefined>;
  identity?: Identity | undefined;
  /** Whether other goals run as this one. */
  keepIdentity?: boolean;
  /** The data of the goals that this one needs. */
  inherited?: Iterable<[string, Variable]>;
  /** Mail from before this time is not this walk's. */
  mailSince?: number | undefined;
  /** For a walk that a test conducts: its own kind of walk, and the CSS selectors of the steps to come. */
  createWalk?(...parts: ConstructorParameters<typeof GoalWalk>): GoalWalk;
  selectors?: readonly string[];
  /** Requests that are dropped without ending the walk. */
  withholds?: GuardPolicy['withholds'];
  /** An exploration goes on past server errors, unlisted hosts and pages that it has seen. */
  isExploring?: boolean;
  claimKind?: Claim['kind'];
  sourceOf(list: 'through' | 'expect', index: number): Claim['source'];
  onStep(step: StepRecord): void;
}
