import * as z from 'zod';
import { goalBrowserSchema } from './browser.ts';
import { dataEntrySchema } from './data.ts';
import { anyText, closed, formatVersion, identifier, keyword, list, numeric, text, variableName } from './fields.ts';
import { GRANTS } from './grants.ts';
import { oracleSchema } from './oracle.ts';
import { setupSchema } from './setup.ts';
import { stubsSchema } from './stubs.ts';
import { trailName } from './trail.ts';

export const FINDING_KINDS = [
  'console_error',
  'uncaught_exception',
  'http_error',
  'request_failed',
  'input_lost',
] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

const positive = numeric(z.int().positive());
const fatal = list(keyword(FINDING_KINDS));

export const goalSchema = closed({
  intent: text.optional(),
  start: text.optional(),
  grants: list(keyword(GRANTS)),
  /** Whether a granted action may go through more than once. */
  repeat: z.boolean().default(false),
  data: z.record(variableName, dataEntrySchema).default({}),
  /** Greenroom's own requests before the walk, and after it whatever its outcome. */
  setup: setupSchema,
  teardown: setupSchema,
  /** Requests that are answered in the browser. */
  stubs: stubsSchema,
  /** The trail to replay, in place of the one with the goal's name. Several goals may share one. */
  trail: trailName.optional(),
  through: list(identifier),
  expect: list(oracleSchema),
  smoke: z.boolean().default(false),
  sources: list(text),
  budget: closed({
    steps: numeric(z.int().positive().max(1000)).default(40),
    seconds: numeric(z.number().positive().max(86_400)).default(180),
    tokens: positive.default(500_000),
  }).prefault({}),
  /** Who the goal runs as: a sign-in goal, or a saved Playwright storage state. */
  as: z.union([identifier, closed({ storageState: text, expect: list(oracleSchema) })]).optional(),
  /** The other sign-in goals whose sessions the `as` step may go on in. Left out, they are those that its trail names. */
  users: list(identifier),
  needs: list(identifier),
  matrix: z.record(variableName, z.array(anyText).min(1, 'List at least one value.')).optional(),
  tags: list(text),
  /** Goals that name the same lock never run at the same time. */
  lock: list(text),
  fatal,
  /** Why the goal is walked and reported, but left out of the verdict. */
  quarantine: z
    .string('Write the reason, such as "Waits for a fix in billing". To end the quarantine, remove the key.')
    .pipe(text as z.ZodType<string, string>)
    .optional(),
  browser: goalBrowserSchema.default({}),
});

/** A file in .greenroom/goals. */
export const goalFileSchema = closed({
  version: formatVersion,
  states: z.record(identifier, z.array(oracleSchema).min(1, 'A state needs at least one oracle. Add one.')).default({}),
  goals: z.record(identifier, goalSchema).default({}),
});

export const contractSchema = closed({ ...goalFileSchema.shape, fatal });

export type GoalFile = z.output<typeof goalFileSchema>;
export type Contract = z.output<typeof contractSchema>;
export type GoalDefinition = z.output<typeof goalSchema>;
export type States = Contract['states'];
