export { CAUSES, type CauseCode, type Outcome } from '../evidence/causes.ts';
export type { Claim, GoalResult, Handoff, StepRecord } from '../evidence/handoff.ts';
export { InputError } from '../manifests/input-error.ts';
export { jsonSchemas } from './json-schemas.ts';
export type { Progress, WalkOptions, WalkResult } from './run/options.ts';
export { walk } from './run/run.ts';
