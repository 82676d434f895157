import * as z from 'zod';
import { BASELINE_PATH } from '../manifests/baselines.ts';
import { FINDING_KINDS } from '../manifests/contract.ts';
import { GRANTS } from '../manifests/grants.ts';
import { oracleSchema } from '../manifests/oracle.ts';
import { stepSchema } from '../manifests/trail.ts';
import { CAUSES, type Cause, type CauseCode, type Decision, decisionFor, OUTCOMES } from './causes.ts';

import { areaSchema, explorationSchema } from './exploration.ts';

const text = z.string();
const count = z.int().min(0);
const grant = z.enum(GRANTS);
const planner = z.enum(['trail', 'model', 'scout', 'mcp', 'none']);

/** A file of the bundle. It cannot be absolute, climb out, or be read as a URL. */
export const bundlePath = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]*(\/[\p{L}\p{N}][\p{L}\p{N}_.-]*)*$/u);
/** A file that a report links to. A browser would run no script in it. */
export const evidencePath = bundlePath.regex(/\.(jpg|png|jsonl?|yaml|txt|log|diff)$/);

const stepRecord = z.strictObject({
  summary: text,
  /** The page after the step. Null if it could not be taken. */
  screenshot: evidencePath.nullable(),
  planner,
  /** As a trail would hold it. The first step, which opens the app, has none. */
  action: stepSchema.optional(),
  /** In a goal with several users: the sign-in goal in whose session the step ended. */
  user: text.optional(),
  url: text,
  durationMs: count,
  /** What the step acted on, in fractions of a screenshot taken before it. */
  target: areaSchema(evidencePath).optional(),
  /** Why the step did not go through, or that it changed nothing. */
  note: text.optional(),
  /** For a step with several fields that did not go through: how many of them were entered first. */
  entriesDone: count.optional(),
  /** For a step that did not go through: what it waited for. */
  callLog: z.array(text).optional(),
});

/** A screenshot that was compared with its baseline, or would have been. */
const comparison = z.strictObject({
  name: text,
  /** In the project. */
  baseline: z.string().regex(BASELINE_PATH),
  actualImage: evidencePath,
  /** These two are set if the pictures differ. */
  expectedImage: evidencePath.optional(),
  diffImage: evidencePath.optional(),
  /** The picture that `greenroom accept` would write. */
  proposed: evidencePath.optional(),
  /** The digest of the baseline that it would replace, or null if there was none. */
  replaces: text.nullable().optional(),
});

const claim = z.strictObject({
  summary: text,
  holds: z.boolean(),
  /** The walk ended before it was read, so nothing says that it is false. */
  unchecked: z.literal(true).optional(),
  observed: text,
  evidence: z.array(evidencePath),
  kind: z.enum(['expect', 'through', 'preflight']),
  /** With its states written out, and `{{name}}` left as it is. A state is the list of its oracles. */
  oracles: z.array(oracleSchema),
  source: z.strictObject({ file: text, line: count }).optional(),
  /** For a check that does not hold: what it read on the page. */
  target: areaSchema(evidencePath).optional(),
  comparisons: z.array(comparison).optional(),
});

const contained = z.strictObject({
  host: text,
  rule: z.enum(['unlisted', 'production', 'muted', 'live_key', 'service_worker']),
  channel: text,
  /** An index into `steps`, here and below. */
  step: count,
  url: text.optional(),
  /** The page that asked. */
  page: text.optional(),
  /** The allowed URLs that redirected there. */
  via: z.array(text).optional(),
  count,
});

const guardedAction = z.strictObject({
  grant,
  by: z.enum(['control', 'request']),
  what: text,
  /** The id of the guard's rule. */
  rule: text.optional(),
  reason: text,
  step: count,
});

const finding = z.strictObject({
  kind: z.enum(FINDING_KINDS),
  message: text,
  step: count,
  count,
  /** It comes from a third party, from telemetry or from a request that Greenroom withheld, so it is never fatal. */
  foreign: z.literal(true).optional(),
});

/** One of the app's own writes. */
const write = z.strictObject({
  method: text,
  /** Without its query. */
  url: text,
  /** The GraphQL, RPC or server action name. */
  operation: text.optional(),
  step: count,
  /** The control that set it off. */
  control: text.optional(),
  status: z.int().optional(),
  result: z.enum(['accepted', 'rejected', 'unanswered']),
  /** How it was rejected. */
  reason: text.optional(),
});

/** One request of a goal's set-up or teardown. */
const setupRecord = z.strictObject({
  method: text,
  path: text,
  status: z.int().optional(),
  result: z.enum(['done', 'failed', 'skipped']),
  /** Why it was not done, as words that follow the path. */
  note: text.optional(),
});

/** One of a goal's stubs. */
const stubRecord = z.strictObject({
  /** Such as "POST /api/pay". */
  request: text,
  /** Left out if it aborts the request. */
  status: z.int().optional(),
  /** In seconds. */
  delay: z.number().optional(),
  /** How many requests it answered. */
  count,
});

const usage = z.strictObject({
  calls: count,
  /** Includes the tokens read from and written to the cache. */
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
  /** An estimate from list prices. Null for a model whose price is not known. */
  costUsd: z.number().nullable(),
});

const dataRecord = z.strictObject({
  kind: z.enum(['text', 'secret', 'totp', 'date', 'file', 'capture']),
  /** What this walk used. Never set for a secret. */
  value: text.optional(),
  /** Whether each walk makes the value anew. */
  fresh: z.boolean(),
  /** The environment variable of a secret. */
  variable: text.optional(),
});

const attempt = z.strictObject({
  outcome: z.enum(OUTCOMES),
  /** The planner that took the last step. */
  planner,
  cause: z
    .strictObject({
      code: z.enum(Object.keys(CAUSES) as [CauseCode]),
      message: text,
      next: text,
      /** Lines that `next` says where to paste. */
      paste: text.optional(),
      /** The step that sent the request which the message names. */
      step: count.optional(),
      evidence: z.array(evidencePath),
    })
    .nullable(),
  /** The trail drifted, and another planner carried on. */
  healed: z.boolean(),
  /** The planner's own words. They decide nothing. */
  account: text.optional(),
  durationMs: count,
  data: z.record(text, dataRecord),
  setup: z.array(setupRecord).optional(),
  teardown: z.array(setupRecord).optional(),
  stubs: z.array(stubRecord).optional(),
  steps: z.array(stepRecord),
  claims: z.array(claim),
  contained: z.array(contained),
  refusals: z.array(guardedAction),
  /** Granted actions that went through, and so may have left residue. */
  committed: z.array(guardedAction),
  findings: z.array(finding),
  /** In order, up to the last 200. */
  writes: z.array(write).optional(),
  /** The allowed hosts that were reached, and each write, without its query. */
  traffic: z.strictObject({
    hosts: z.array(text),
    writes: z.array(
      z.strictObject({
        method: text,
        host: text,
        path: text,
        /** The GraphQL, RPC, server action or socket message name. */
        operation: text.optional(),
        /** It is a GraphQL query. */
        query: z.literal(true).optional(),
      }),
    ),
  }),
  /** How many values of each kind were taken out of the evidence. */
  redactions: z.record(text, count),
  /** The goal's event log. */
  events: evidencePath.optional(),
  /** Each step's requests, console, call log, outline and app log. */
  trace: evidencePath.optional(),
  /** For `greenroom explore`. */
  exploration: explorationSchema(evidencePath).optional(),
  usage,
});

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

export const NO_USAGE: Usage = {
  calls: 0,
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  costUsd: 0,
};

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    calls: a.calls + b.calls,
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}

/** A decision as the handoff holds it: with the next step, and the files that show its cause. */
export function conclusion({ outcome, cause }: Decision, evidence: string[]): Pick<Attempt, 'outcome' | 'cause'> {
  if (!cause) return { outcome, cause };
  const { code, message, step } = cause;
  return { outcome, cause: { code, message, next: CAUSES[code].next, evidence, ...(step !== undefined && { step }) } };
}

/** An attempt that ended, or has not ended, before its first step. */
export function unwalked(cause: Cause, evidence: string[] = []): Attempt {
  return {
    ...conclusion(decisionFor(cause), evidence),
    steps: [],
    claims: [],
    contained: [],
    refusals: [],
    committed: [],
    findings: [],
    planner: 'none',
    healed: false,
    durationMs: 0,
    data: {},
    traffic: { hosts: [], writes: [] },
    redactions: {},
    usage: NO_USAGE,
  };
}

/** The result of a goal that was never started, of which only the id is known. */
export function absentGoal(id: string, cause: Cause): GoalResult {
  return { id, name: id, intent: '', start: '', grants: [], ...unwalked(cause), flaky: false, attempts: [] };
}
