import type { SecretReader } from '../../manifests/access.ts';
import type { States } from '../../manifests/contract.ts';
import type { Capabilities } from '../../manifests/platforms.ts';
import { describeTarget, type Target } from '../../manifests/target.ts';
import type { Timeouts } from '../../manifests/timeouts.ts';
import type { ActionKind, ActionValues } from '../../manifests/trail.ts';
import type { Activity } from '../activity.ts';
import type { GoalData } from '../data/goal-data.ts';
import type { Aim, Driver } from '../driver.ts';
import type { Guard } from '../guard/guard.ts';
import type { Privacy } from '../privacy.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';

/** What actions and oracles work with, for the length of one walk. */
export interface WalkContext {
  driver: Driver;
  capabilities: Capabilities;
  guard: Guard;
  activity: Activity;
  data: GoalData;
  privacy: Privacy;
  hasGrants: boolean;
  baseUrl: string;
  states: States;
  timeouts: Timeouts;
  readSecret: SecretReader;
  /** Whether the manifest lets a walk go to this address. */
  isAllowed(url: string): boolean;
  inbox: Inbox | undefined;
  /** What has been entered since the last step that could submit it. It is checked again before the next such step. */
  typed: TypedValue[];
}

export interface Inbox {
  /** A Mailpit server. */
  url: string;
  /** Older messages belong to earlier walks. */
  since: number;
  used: Set<string>;
}

interface TypedValue {
  target: Target;
  /** Only for text, because the walk's own later steps can change a list or a radio button. */
  isLost?(screen: Screen): boolean;
  /** For an amount: whether its field has since made it another one, as a mask may when the focus leaves. */
  isAltered?: ((screen: Screen) => boolean) | undefined;
  redo(context: ActionContext): Promise<void>;
}

/** The context of one step. */
export interface ActionContext extends WalkContext {
  /** How long a target is waited for. */
  timeoutMs: number;
  /** The ref that the planner saw. If the step's first target turns out to be another node, the step is refused. */
  expectedRef?: number | undefined;
  /** Called as each target is about to be acted on. */
  onAim(screen: Screen, aim: Aim, node: ScreenNode): Promise<void>;
  /** Called as a step with several fields turns to the one at this index. */
  onEntry(index: number): void;
  /** Makes the session of this sign-in goal the active one. */
  switchUser(name: string): Promise<void>;
}

/** Functions that replace the parts of a step. */
export interface Rewrite {
  target(target: Target): Target;
  /** For a value that may be one of the goal's data. */
  text(text: string): string;
}

/** All that other code needs to know about a kind of step. */
export interface Action<Kind extends ActionKind> {
  /** Completes the step's summary, after the kind. It names no value that was typed. */
  describe(value: ActionValues[Kind]): string;
  /** Passes each target and each value through `rewrite`. */
  rewrite(value: ActionValues[Kind], rewrite: Rewrite): ActionValues[Kind];
  /** `views` sends nothing to the app. After `submits`, the app may empty a form because it was sent. */
  effect(value: ActionValues[Kind]): 'views' | 'edits' | 'submits';
  perform(value: ActionValues[Kind], context: ActionContext): Promise<void>;
}

/** The traits of an action whose value is one target. */
export const ONE_TARGET = {
  describe: describeTarget,
  rewrite: (value: Target, { target }: Rewrite): Target => target(value),
};
