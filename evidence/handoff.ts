import * as z from 'zod';
import {
  attempt,
  type claim,
  type comparison,
  type contained,
  count,
  type dataRecord,
  evidencePath,
  type finding,
  grant,
  type guardedAction,
  type planner,
  type setupRecord,
  type stepRecord,
  type stubRecord,
  text,
  type usage,
} from './attempt-schema.ts';
import { OUTCOMES } from './causes.ts';

const goalResult = z.strictObject({
  id: text,
  /** Its key in the contract. The rows of a matrix share one. */
  name: text,
  intent: text,
  start: text,
  grants: z.array(grant),
  /** The contract's reason for leaving the goal out of the verdict. */
  quarantine: text.optional(),
  ...attempt.shape,
  /** It passed, but only on a retry. */
  flaky: z.boolean(),
  /** The tries before this one. */
  attempts: z.array(attempt),
  /** The steps of a planner that fell short, as a trail for a person to finish. */
  unfinishedTrail: evidencePath.optional(),
  trail: z
    .strictObject({
      status: z.enum(['replayed', 'recorded', 'updated', 'proposed']),
      /** In the project. */
      path: text,
      /** The trail as this walk would write it. */
      proposed: evidencePath.optional(),
      diff: text.optional(),
      /** The digest of the trail that the proposal would replace, or null if there was none. */
      replaces: text.nullable().optional(),
      /** The same for each used trail that would change. */
      used: z.array(z.strictObject({ name: text, proposed: evidencePath, replaces: text.nullable() })).optional(),
      /** The command that writes the proposal, or why none can. */
      next: text.optional(),
    })
    .optional(),
  /** For `walk --intent`: a goal to paste into the contract. */
  proposal: text.optional(),
});

const modelRoute = z.strictObject({ provider: text, endpoint: text, requested: text, answered: text });

const provenance = z.strictObject({
  /** Null unless the index and the work tree are clean. */
  sourceCommit: text.nullable(),
  /** The commit that was checked out, if the work tree differs from it. It says nothing of what was walked. */
  changedFromCommit: text.optional(),
  baseCommit: text.nullable(),
  /** The branch or revision that `baseCommit` was read from. */
  baseRef: text.optional(),
  policy: z.strictObject({ source: z.enum(['worktree', 'base']), environmentSha256: text, contractSha256: text }),
  /** The files that the two digests cover. */
  policyFiles: z.strictObject({ environment: text, contract: z.array(text) }).optional(),
  url: text,
  containment: z.enum(['enforced', 'attested']),
  /** Whether Chromium's own sandbox was on. Absent if no browser started. */
  browserSandbox: z.boolean().optional(),
  models: z.array(modelRoute),
  versions: z.record(text, text),
});

/** A difference between the work tree's policy and the base's. It has no effect until it is merged. */
const pendingChange = z.strictObject({
  file: text,
  line: count,
  /** Such as `goals.checkout.grants`. */
  key: text,
  change: z.enum(['added', 'removed', 'changed', 'invalid']),
  summary: text,
});

const changedFiles = z.array(z.strictObject({ path: text, change: z.enum(['added', 'removed', 'changed']) }));

export const handoffSchema = z.strictObject({
  version: z.literal(1),
  verdict: z.enum(OUTCOMES),
  run: z.strictObject({ id: text, startedAt: z.iso.datetime(), durationMs: count, dryRun: z.boolean() }),
  provenance,
  goals: z.array(goalResult),
  omitted: z.array(z.strictObject({ id: text, reason: text })),
  pending: z.array(pendingChange).optional(),
  /** New and changed goals, walked under the base's manifest and grants. Only one that is `failed` counts. */
  advisory: z.array(goalResult).optional(),
  /** The trails and the baselines that differ from the base's. */
  changedTrails: changedFiles.optional(),
  changedBaselines: changedFiles.optional(),
  /**
   * `selected` holds the goals of all shards together, so that a missing shard's goals are known. `split` is a digest
   * of which shard has which goals.
   */
  shard: z
    .strictObject({ index: z.int().min(1), total: z.int().min(1), selected: z.array(text), split: text.optional() })
    .optional(),
});

export type Handoff = z.output<typeof handoffSchema>;
export type Provenance = z.output<typeof provenance>;
export type PendingChange = z.output<typeof pendingChange>;
export type ModelRoute = z.output<typeof modelRoute>;
export type GoalResult = z.output<typeof goalResult>;
export type Attempt = z.output<typeof attempt>;
export type StepRecord = z.output<typeof stepRecord>;
export type SetupRecord = z.output<typeof setupRecord>;
export type StubRecord = z.output<typeof stubRecord>;
export type Claim = z.output<typeof claim>;
export type Comparison = z.output<typeof comparison>;
export type Contained = z.output<typeof contained>;
export type GuardedAction = z.output<typeof guardedAction>;
export type Finding = z.output<typeof finding>;
export type Usage = z.output<typeof usage>;
export type DataRecord = z.output<typeof dataRecord>;
export type PlannerName = z.output<typeof planner>;
