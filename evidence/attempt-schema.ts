// The stored form of one try at a goal: its steps, claims, writes and findings.

import * as z from 'zod';
import { BASELINE_PATH } from '../manifests/baselines.ts';
import { FINDING_KINDS } from '../manifests/contract.ts';
import { GRANTS } from '../manifests/grants.ts';
import { oracleSchema } from '../manifests/oracle.ts';
import { stepSchema } from '../manifests/trail.ts';
import { CAUSES, type CauseCode, OUTCOMES } from './causes.ts';
import { areaSchema, explorationSchema } from './exploration.ts';

export const text = z.string();
export const count = z.int().min(0);
export const grant = z.enum(GRANTS);
export const planner = z.enum(['trail', 'model', 'scout', 'mcp', 'none']);

/** A file of the bundle. It cannot be absolute, climb out, or be read as a URL. */
export const bundlePath = z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]*(\/[\p{L}\p{N}][\p{L}\p{N}_.-]*)*$/u);
/** A file that a report links to. A browser would run no script in it. */
export const evidencePath = bundlePath.regex(/\.(jpg|png|jsonl?|yaml|txt|log|diff)$/);

export const stepRecord = z.strictObject({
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
export const comparison = z.strictObject({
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

export const claim = z.strictObject({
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

export const contained = z.strictObject({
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

export const guardedAction = z.strictObject({
  grant,
  by: z.enum(['control', 'request']),
  what: text,
  /** The id of the guard's rule. */
  rule: text.optional(),
  reason: text,
  step: count,
});

export const finding = z.strictObject({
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
export const setupRecord = z.strictObject({
  method: text,
  path: text,
  status: z.int().optional(),
  result: z.enum(['done', 'failed', 'skipped']),
  /** Why it was not done, as words that follow the path. */
  note: text.optional(),
});

/** One of a goal's stubs. */
export const stubRecord = z.strictObject({
  /** Such as "POST /api/pay". */
  request: text,
  /** Left out if it aborts the request. */
  status: z.int().optional(),
  /** In seconds. */
  delay: z.number().optional(),
  /** How many requests it answered. */
  count,
});

export const usage = z.strictObject({
  calls: count,
  /** Includes the tokens read from and written to the cache. */
  inputTokens: count,
  outputTokens: count,
  cacheReadTokens: count,
  cacheWriteTokens: count,
  /** An estimate from list prices. Null for a model whose price is not known. */
  costUsd: z.number().nullable(),
});

export const dataRecord = z.strictObject({
  kind: z.enum(['text', 'secret', 'totp', 'date', 'file', 'capture']),
  /** What this walk used. Never set for a secret. */
  value: text.optional(),
  /** Whether each walk makes the value anew. */
  fresh: z.boolean(),
  /** The environment variable of a secret. */
  variable: text.optional(),
});

export const attempt = z.strictObject({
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
