import { needsReload } from '../manifests/oracle.ts';
import { selectorsIn } from '../manifests/target.ts';
import { mapStrings, variablesIn } from '../manifests/template.ts';
import { actionKind, type Step } from '../manifests/trail.ts';
import { repeatableSteps } from './bundle/queries.ts';
import type { Claim, DataRecord, GoalResult } from './handoff.ts';
import { plainJson, plainText } from './plain-text.ts';
import { REDACTED } from './redaction.ts';

/** A method of the fixture's `app`, and its arguments. */
type Call = [method: string, ...args: unknown[]];

type SecretData = Record<string, { secret: string }>;

export interface ExportedTest {
  source: string;
  /** The environment variables that the test reads. */
  secrets: string[];
}

/** Fills a fixed template. Bundle content is written only as literals, so it cannot become code. */
export function playwrightTest(goal: GoalResult): ExportedTest {
  const { calls, missing } = replaceRedactedValues(callsOf(goal), goal.id);
  const recorded = variablesIn(calls).map((name) => [
    name,
    Object.hasOwn(goal.data, name) ? entryOf(goal.data[name]) : undefined,
  ]);
  const data = { ...Object.fromEntries(recorded.filter(([, entry]) => entry !== undefined)), ...missing };
  const secrets = [
    ...Object.values(goal.data).flatMap(({ variable }) => variable ?? []),
    ...Object.values(missing).map(({ secret }) => secret),
  ];
  const selectors = [...new Set(selectorsIn(calls))];
  const options = {
    goal: goal.id === 'intent' && goal.claims.length === 0 ? undefined : goal.id,
    grants: goal.grants,
    data: Object.keys(data).length > 0 ? data : undefined,
    selectors: selectors.length > 0 ? selectors : undefined,
  };
  const outcome = `${goal.outcome}${goal.cause ? ` (${goal.cause.code})` : ''}`;
  const source = [
    `// Exported by Greenroom from a walk whose outcome was: ${outcome}.`,
    "import { test } from 'greenroom/playwright';",
    '',
    '// Its sign-in, and any {{value}} that is not given here, come from the goal in the state contract.',
    `test.use(${literal(options)});`,
    '// Playwright would not mask secrets in these. Greenroom attaches a report that does.',
    "test.use({ trace: 'off', screenshot: 'off' });",
    '',
    `test(${literal(plainText(goal.intent ? `${goal.id}: ${goal.intent}` : goal.id))}, async ({ app }) => {`,
    ...calls.map(([method, ...args]) => `  await app.${method}(${args.map((arg) => literal(arg, '  ')).join(', ')});`),
    '});',
    '',
  ].join('\n');
  return { source, secrets };
}

function callsOf(goal: GoalResult): Call[] {
  const steps = repeatableSteps(goal);
  const check = ({ oracles }: Claim): Call => ['expect', ...oracles];
  const states = goal.claims.filter(({ kind }) => kind === 'through');
  // A state that held is checked after the step whose screenshot shows it. Other states use `expectOnTheWay`.
  const shots = [goal.steps[0], ...steps].map((step) => step?.screenshot);
  const heldAfter = states.map(({ holds, evidence }) => (holds && evidence[0] ? shots.indexOf(evidence[0]) : -1));
  const heldAt = (step: number): Call[] => states.filter((_state, index) => heldAfter[index] === step).map(check);
  // A reload or a screenshot disturbs the page, so those oracles come last, and together.
  const atEnd = goal.claims.filter(({ kind }) => kind === 'expect');
  const closing = atEnd.filter(({ oracles }) => oracles.some((oracle) => oracle.screenshot || needsReload(oracle)));
  return [
    ...states
      .filter((_state, index) => heldAfter[index] === -1)
      .map(({ oracles }): Call => ['expectOnTheWay', ...oracles]),
    goal.start.includes(REDACTED) ? ['openStart'] : goal.start === '/' ? ['open'] : ['open', goal.start],
    ...heldAt(0),
    ...steps.flatMap(({ action }, index) => [callOf(action), ...heldAt(index + 1)]),
    ...atEnd.filter((claim) => !closing.includes(claim)).map(check),
    ...(closing.length > 0 ? [['expect', ...closing.flatMap(({ oracles }) => oracles)] satisfies Call] : []),
  ];
}

function callOf(step: Step): Call {
  const kind = actionKind(step);
  const { optional, retry } = step;
  return [kind, ...(step[kind] === true ? [] : [step[kind], ...(optional || retry ? [{ optional, retry }] : [])])];
}

/** Undefined for data that must come from the contract: a file, a generated value, or a redacted value. */
function entryOf(record: DataRecord | undefined): unknown {
  if (record?.variable) return { [record.kind === 'totp' ? 'totp' : 'secret']: record.variable };
  return record?.kind === 'text' && !record.fresh && !record.value?.includes(REDACTED) ? record.value : undefined;
}

/** Replaces each redacted value in a step or oracle with a secret that is read from the environment. */
function replaceRedactedValues(calls: Call[], goalId: string): { calls: Call[]; missing: SecretData } {
  const missing: SecretData = {};
  let count = 0;
  const named = mapStrings(calls, (text) =>
    text.replaceAll(REDACTED, () => {
      count += 1;
      missing[`secret${count}`] = { secret: `GOAL_${goalId.replace(/\W/g, '_').toUpperCase()}_SECRET_${count}` };
      return `{{secret${count}}}`;
    }),
  );
  return { calls: named, missing };
}

const LINE_WIDTH = 100;

function quoted(text: string): string {
  const json = plainJson(text);
  return /['\\]/.test(json) ? json : `'${json.slice(1, -1)}'`;
}

/** `__proto__` needs a computed key, or it would set the prototype. */
function keyOf(key: string): string {
  if (key === '__proto__') return `[${quoted(key)}]`;
  return /^[A-Za-z_]\w*$/.test(key) ? key : quoted(key);
}

/** Formats JSON data as a JavaScript literal. `indent` is the indentation of the line on which the literal starts. */
export function literal(value: unknown, indent = ''): string {
  if (typeof value === 'string') return quoted(value);
  if (value === null || typeof value !== 'object') return plainJson(value ?? null);
  const inner = `${indent}  `;
  const property = ([key, item]: [string, unknown]): string[] =>
    item === undefined ? [] : [`${keyOf(key)}: ${literal(item, inner)}`];
  const items = Array.isArray(value)
    ? value.map((item) => literal(item, inner))
    : Object.entries(value).flatMap(property);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const line = items.join(', ');
  if (line.includes('\n') || indent.length + line.length > LINE_WIDTH) {
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${close}`;
  }
  return open === '{' && line ? `{ ${line} }` : `${open}${line}${close}`;
}
