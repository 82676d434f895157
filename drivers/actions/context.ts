import type { Capabilities } from '../../manifests/platforms.ts';
import type { ActionKind, ActionValues } from '../../manifests/trail.ts';
import type { Activity } from '../activity.ts';
import type { GoalData } from '../data/goal-data.ts';
import type { Aim, Driver } from '../driver.ts';
import type { Guard } from '../guard/guard.ts';
import type { Privacy } from '../privacy.ts';
import type { Screen } from '../screen/screen.ts';
import type { Inbox } from './mail.ts';
import type { TypedValue } from './restore.ts';

/** What lasts for a whole goal. */
export interface WalkContext {
  driver: Driver;
  capabilities: Capabilities;
  guard: Guard;
  activity: Activity;
  data: GoalData;
  privacy: Privacy;
  inbox: Inbox | undefined;
  /** What has been typed since the last activation, to be checked again before the next. */
  typed: TypedValue[];
}

/** What one step is done with. */
export interface ActionContext extends WalkContext {
  /** How long a target is waited for. */
  timeoutMs: number;
  /** The ref that the planner saw. If the step's first target turns out to be another node, the step is refused. */
  expectedRef?: number | undefined;
  /** Called as each target is about to be acted on. */
  onAim(screen: Screen, aim: Aim): Promise<void>;
}

export interface Action<Kind extends ActionKind> {
  /** Completes the step's summary, after the kind. It names no value that was typed. */
  describe(value: ActionValues[Kind]): string;
  /** Whether it can send something to the app, and so counts as "the last action". */
  acts: boolean;
  perform(value: ActionValues[Kind], context: ActionContext): Promise<void>;
}
