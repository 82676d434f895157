import type { GoalResult, Handoff, StepRecord } from '../../evidence/handoff.ts';
import type { Variables } from '../../manifests/secret.ts';
import type { PlannerChoice } from '../planners/choose.ts';

/** The flags of `greenroom walk`, and what a program can add to them. */
export interface WalkOptions {
  /** Where the search for .greenroom starts, and what relative paths are resolved against. */
  cwd?: string;
  /** With neither goals nor tags, every goal is walked. */
  goals?: readonly string[];
  tags?: readonly string[];
  /** Walks a goal that is not in the contract. It has no grants and cannot pass. */
  intent?: string;
  /** A bundle's folder, or `latest`: its steps are replayed in place of the trails. */
  from?: string;
  url?: string;
  out?: string;
  dryRun?: boolean;
  headed?: boolean;
  workers?: number;
  planner?: PlannerChoice;
  model?: string;
  /** The seed breaks ties between moves that the scout ranks equally. */
  seed?: number;
  updateTrails?: boolean;
  retries?: number;
  envFile?: string;
  /** The branch or commit whose policy counts. In a pull request's job it is found without being named. */
  baseRef?: string;
  changed?: boolean;
  /** The shard is written as I/N. */
  shard?: string;
  /** A built folder to serve at the URL, in place of the manifest's `app` commands. */
  serve?: string;
  /** False forbids the manifest's commands. */
  commands?: boolean;
  /** Logs waits, retries, rules and planner choices on standard error. */
  debug?: boolean;
  /** These variables replace `process.env`. */
  env?: Variables;
  /** Interrupts the run, which still writes its handoff. */
  signal?: AbortSignal;
  onProgress?(event: Progress): void;
}

/** Everything in it is redacted. */
export type Progress =
  | { type: 'run'; goals: string[]; url: string }
  | { type: 'note'; message: string }
  | { type: 'start'; goal: string }
  | { type: 'step'; goal: string; step: StepRecord }
  | { type: 'end'; result: GoalResult };

export interface WalkResult {
  handoff: Handoff;
  exitCode: number;
  /** The bundle's folder. */
  dir: string;
  /** The SHA-256 of integrity.json. Undefined if the bundle could not be finished. */
  digest: string | undefined;
}
