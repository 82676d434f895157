import type { ActionError } from '../../drivers/driver.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import type { TargetUse } from '../../drivers/screen/targets.ts';
import type { Cause } from '../../evidence/causes.ts';
import type { DataRecord, ModelRoute, Usage } from '../../evidence/handoff.ts';
import type { Grant } from '../../manifests/environment.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import type { Point, PointerTarget, Target } from '../../manifests/target.ts';
import type { Step } from '../../manifests/trail.ts';
import type { ClockedPlanner } from '../walk/clock.ts';
import type { StepOptions } from '../walk/walk.ts';

/** An untrusted source of steps. It sees the app only through the PlannerApi, and never the driver or a secret. */
export interface Planner extends ClockedPlanner {
  plan(api: PlannerApi): Promise<PlannerResult>;
}

/** With no cause, the planner has no more to do and the oracles decide. */
export interface PlannerResult {
  cause?: Cause;
  /** In the planner's own words. */
  account?: string;
  /** Its steps without the detours, to be saved in the trail in place of all that it took. */
  route?: readonly Step[];
}

export interface GoalPrompt {
  intent: string;
  grants: readonly Grant[];
  data: Record<string, DataRecord>;
  /** The names in `data` that come from earlier goals, or that only say where to start. */
  background: readonly string[];
  /** With states written out. */
  through: readonly Oracle[][];
  /** Without screenshots, which are compared only after the last step. */
  expect: readonly Oracle[];
  hasScreenshot: boolean;
  hasInbox: boolean;
  /** For a goal with several users: their names, beginning with the one whom the walk starts as. */
  users?: readonly string[] | undefined;
  /** The kinds of step that this platform does not have. */
  missingActions?: readonly string[];
  /** Whether the manifest lets a walk go to this address. */
  allows(url: string): boolean;
  /** The steps so far, if another planner took them, and why it stopped. */
  handover?: Handover;
}

/** A trail, split at the step that drifted. */
export interface Handover {
  done: readonly Step[];
  reason: string;
  remaining: readonly Step[];
}

export interface ProposalOptions extends StepOptions {
  /** The next step may answer "Leave this page?", so it is not accepted at once. Any other step accepts it. */
  mayAnswerNext?: boolean;
}

export interface CheckState {
  text: string;
  /** A check that costs a request or an audit is `unread` until the others hold. */
  state: 'holds' | 'unmet' | 'unread';
}

/** All that a planner can do. Each method throws once the walk has been stopped. */
export interface PlannerApi {
  readonly prompt: GoalPrompt;
  /** Aborted when the walk is stopped. */
  readonly signal: AbortSignal;
  /** About when the goal's seconds run out. */
  readonly deadline: number;
  look(): Promise<View>;
  /** Masked. */
  screenshot(): Promise<Uint8Array>;
  /** The checks that do not hold yet. With none left, the goal is reached. `patiently` gives late ones a moment. */
  unmet(how?: 'patiently'): Promise<string[]>;
  /** Every check, and how it stands. */
  checks(how?: 'patiently'): Promise<CheckState[]>;
  /** What is at a pixel of the screenshot, as a target with a point in it. */
  targetAt(pixel: Point, use: TargetUse): Promise<PointerTarget | undefined>;
  /** How many states of `through` have held so far. */
  statesPassed(): number;
  propose(step: Step, options?: ProposalOptions): Promise<StepResult>;
  /** Opens the goal's start again. A trail has no such step, so a planner that uses it gives its own `route`. */
  restart(): Promise<void>;
  /** Takes a line for `--debug`. Undefined without that flag. */
  readonly debug?: ((line: string) => void) | undefined;
  /** Counts a model call against the goal's budget. */
  spend(usage: Usage, route: ModelRoute): void;
}

/** One screen, redacted. */
export interface View {
  screen: Screen;
  /** The grant for whose lack activating the node would be refused. */
  refusal(node: ScreenNode): Grant | undefined;
  /** What activating the node may commit, granted or not. */
  commits(node: ScreenNode): Grant[];
  /** What accepting the open native dialog may commit. */
  dialogCommits(): Grant[];
  /** A durable target for a node of this screen. */
  targetOf(ref: number, use: TargetUse): Target | undefined;
}

export interface StepResult {
  summary: string;
  /** As a trail holds it. */
  step: Step;
  /** For a step that failed: the fields that it had entered by then. */
  partlyDone?: Step | undefined;
  /** Set if the step sent a write. */
  write?: 'accepted' | 'rejected';
  /** The step was a guess, and what it sent was withheld. */
  isWithheld?: boolean;
  /** Set if the step could not be done. */
  error?: {
    reason: ActionError['reason'];
    message: string;
    /** Sentences for whoever edits the trail. A function, because writing them searches the page. */
    hints(): string[];
    /** The refs of what an ambiguous target matches. */
    matches(): number[];
  };
  /** Whether the screen changed, or the app sent, said or saved anything. */
  changed: boolean;
  /** Messages that the app showed, however briefly. */
  notices: string[];
  /** What else the screen may not show: downloads and rejected writes. */
  remarks: string[];
  /** Taking this step from this screen once more ends the walk. */
  isLastTry?: boolean;
}
