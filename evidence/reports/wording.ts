import { OUTCOMES } from '../causes.ts';
import type { Defect, Exploration } from '../exploration.ts';
import type {
  Attempt,
  Claim,
  Contained,
  GoalResult,
  GuardedAction,
  Handoff,
  SetupRecord,
  StubRecord,
  Usage,
} from '../handoff.ts';
import { failedProposals, isExcused } from '../quarantine.ts';
import { addUsage, NO_USAGE } from '../results.ts';
import { isStoppedByPreflight } from './preflight.ts';

// Wording shared by all reports. These return raw text, which each format must escape.

const MAX_NOTES_OF_A_KIND = 3;
const MAX_NOTE_LENGTH = 200;

export const ACCOUNT_LABEL = "The planner's own words, unverified";
export const ADVISORY_LABEL = 'Advisory: new and changed goals, which count only if they fail';

export function plural(count: number, noun: string): string {
  return `${withCommas(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** Avoids toLocaleString, whose first call takes longer than a whole report. */
function withCommas(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Opening the app is step 0, and is not counted. */
export function stepCount({ steps }: Attempt): string {
  return plural(Math.max(0, steps.length - 1), 'step');
}

/** A bundle from before `unchecked` says so only in words. */
export const wasChecked = ({ holds, unchecked, observed }: Claim): boolean =>
  holds || (!unchecked && observed !== 'not checked: the walk ended first');

/** The checks that were made, and do not hold. */
export const unmetClaims = ({ claims }: Attempt): Claim[] =>
  claims.filter((claim) => !claim.holds && wasChecked(claim));

/** A cause's next step, with the lines to paste after it. */
export const nextOf = ({ next, paste }: NonNullable<Attempt['cause']>): string => (paste ? `${next}\n${paste}` : next);

/** Such as "3f2a9c41d0, with local changes". */
export function describeCommit(
  { sourceCommit, changedFromCommit }: Handoff['provenance'],
  length?: number,
): string | undefined {
  return (
    sourceCommit?.slice(0, length) ?? (changedFromCommit && `${changedFromCommit.slice(0, length)}, with local changes`)
  );
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** Goals that their quarantine excuses come last. */
export function worstFirst(goals: readonly GoalResult[]): GoalResult[] {
  const sorted = OUTCOMES.flatMap((outcome) => goals.filter((goal) => goal.outcome === outcome));
  return [...sorted.filter((goal) => !isExcused(goal)), ...sorted.filter(isExcused)];
}

/** Such as "1 failed, 4 passed". */
export function tally(goals: readonly GoalResult[]): string {
  const words = worstFirst(goals).map((goal) => (isExcused(goal) ? 'quarantined' : goal.outcome));
  const parts = [...new Set(words)].map((word) => `${words.filter((other) => other === word).length} ${word}`);
  const unwalked = goals.length > 0 && goals.every(isStoppedByPreflight) ? ', none walked' : '';
  return parts.join(', ') + unwalked || 'No goal was walked';
}

/** What a reader must know before trusting the verdict. */
export function caveats({ provenance, run, shard, goals, advisory }: Handoff): string[] {
  const failed = failedProposals(advisory).map(({ id }) => id);
  return [
    failed.length > 0 &&
      `As this branch proposes ${failed.length > 1 ? 'them' : 'it'}, ${failed.join(', ')} failed. Merging would break the base.`,
    provenance.containment === 'attested' &&
      'Containment was attested, not enforced, and traffic was not recorded. Greenroom cannot say which hosts the app reached.',
    run.dryRun && 'This was a dry run: every write that may change the app was withheld.',
    shard !== undefined && `This is shard ${shard.index} of ${shard.total}. The verdict covers only its own goals.`,
    ...firstFew(goals.flatMap(quarantineNote), 'quarantined goal'),
    ...firstFew(goals.flatMap(failedTeardown), 'failed teardown'),
    ...exceptionsIn(goals),
  ].filter((line) => line !== false);
}

export function describeSetup({ method, path, status, note }: SetupRecord): string {
  return `${method} ${path} ${note ?? `was answered ${status}.`}`;
}

/** A note for each of hundreds of goals would bury the verdict. */
function firstFew(notes: string[], noun: string): string[] {
  const more = notes.length - MAX_NOTES_OF_A_KIND;
  return more > 0
    ? [...notes.slice(0, MAX_NOTES_OF_A_KIND), `The report lists ${plural(more, `other ${noun}`)}.`]
    : notes;
}

function quarantineNote(goal: GoalResult): string[] {
  const { id, outcome, quarantine } = goal;
  if (quarantine === undefined) return [];
  const effect = isExcused(goal)
    ? 'which the verdict leaves out'
    : goal.cause
      ? 'which no quarantine excuses'
      : 'so its quarantine may be over';
  return [
    `${id} is quarantined, and ended as ${outcome}, ${effect}. The reason: ${quarantine.slice(0, MAX_NOTE_LENGTH).toWellFormed()}`,
  ];
}

function failedTeardown(goal: GoalResult): string[] {
  const failed = [goal, ...goal.attempts]
    .flatMap(({ teardown = [] }) => teardown)
    .find(({ result }) => result === 'failed');
  return failed ? [`The teardown of ${goal.id} may have left data behind: ${describeSetup(failed)}`] : [];
}

/** An exception does not stop a pass, so it is named where it cannot be missed. */
function exceptionsIn(goals: readonly GoalResult[]): string[] {
  const byMessage = new Map<string, Set<string>>();
  for (const { id, findings } of goals)
    for (const { kind, message, foreign } of findings)
      if (kind === 'uncaught_exception' && !foreign)
        byMessage.set(message, (byMessage.get(message) ?? new Set()).add(id));
  const lines = [...byMessage].map(([message, [first, ...others]]) => {
    const where = others.length > 0 ? `${first} and ${plural(others.length, 'other goal')}` : first;
    return `In ${where}, the page threw ${message.split('\n')[0]?.slice(0, MAX_NOTE_LENGTH).toWellFormed()}`;
  });
  return firstFew(lines, 'exception');
}

/** The non-empty lists of changes to .greenroom compared with the base. */
export function differencesFromBase({
  pending = [],
  changedTrails = [],
  changedBaselines = [],
}: Handoff): [title: string, lines: string[]][] {
  const lists: [string, string[]][] = [
    ['Pending policy changes, with no effect until merged', pending.map(({ summary }) => summary)],
    ["Trails that differ from the base's", changedTrails.map(({ path, change }) => `${path} is ${change}`)],
    ["Baselines that differ from the base's", changedBaselines.map(({ path, change }) => `${path} is ${change}`)],
  ];
  return lists.filter(([, lines]) => lines.length > 0);
}

/** Notes on a goal's outcome: flaky, healed, or a changed trail. */
export function remarks(goal: GoalResult): string[] {
  return [
    goal.flaky && `flaky: passed on try ${goal.attempts.length + 1}`,
    goal.quarantine !== undefined && 'quarantined',
    goal.healed && 'healed',
    goal.stubs?.some(({ count }) => count > 0) && 'stubbed',
    goal.trail && goal.trail.status !== 'replayed' && `trail ${goal.trail.status}`,
  ].filter((remark) => typeof remark === 'string');
}

/** What to do about a proposed trail, unless the goal's cause has said so already. */
export function trailAdvice({ trail, cause }: GoalResult): string | undefined {
  return trail?.next === cause?.next ? undefined : trail?.next;
}

/** Total model usage, including retries. */
export function usageOf(goals: readonly GoalResult[]): Usage {
  return goals.flatMap((goal) => [goal, ...goal.attempts]).reduce((sum, { usage }) => addUsage(sum, usage), NO_USAGE);
}

export function describeUsage({ calls, inputTokens, outputTokens, costUsd }: Usage): string {
  if (calls === 0) return 'no model calls';
  const cost = costUsd === null ? 'cost unknown' : `about $${costUsd.toFixed(costUsd < 0.1 ? 4 : 2)}`;
  return `${plural(calls, 'model call')}, ${withCommas(inputTokens)} tokens in, ${withCommas(outputTokens)} out, ${cost}`;
}

function describeContained({ host, rule, channel, count, step, page, url, via = [] }: Contained): string {
  const route = url ? `, ${[...via, url].join(' → ')}` : '';
  return `${host} (${rule.replace('_', ' ')}): ${plural(count, 'attempt')} by ${channel} from step ${step}${page ? ` on ${page}` : ''}${route}`;
}

function describeStub({ request, status, delay, count }: StubRecord): string {
  const answer = `${status === undefined ? 'aborted' : `answered ${status}`}${delay ? ` after ${delay} s` : ''}`;
  return `${request}: ${count === 0 ? 'no request matched' : `${plural(count, 'request')} ${answer}`}`;
}

function describeGuarded({ grant, what, reason, step }: GuardedAction): string {
  return `${grant}: ${what} in step ${step}, because ${reason}`;
}

/** Such as "2 secret, 1 card". Empty if nothing was redacted. */
export function describeRedactions(redactions: Attempt['redactions']): string {
  return Object.entries(redactions)
    .map(([kind, count]) => `${count} ${kind}`)
    .join(', ');
}

/** The lists that follow a goal's steps and claims, without the empty ones. */
export function observations(attempt: Attempt & Pick<GoalResult, 'quarantine'>): [title: string, lines: string[]][] {
  const findings = attempt.findings.map(
    ({ kind, message, step, count }) =>
      `${kind.replace('_', ' ')} in step ${step}${count > 1 ? `, ${count} times` : ''}: ${message}`,
  );
  const lists: [string, string[]][] = [
    ['Quarantined', attempt.quarantine === undefined ? [] : [attempt.quarantine]],
    ['Set-up', attempt.setup?.map(describeSetup) ?? []],
    ['Teardown', attempt.teardown?.map(describeSetup) ?? []],
    ['Stubbed, so the server never saw it', attempt.stubs?.map(describeStub) ?? []],
    ['Contained requests', attempt.contained.map(describeContained)],
    ['Refused', attempt.refusals.map(describeGuarded)],
    ['Committed, so residue may remain', attempt.committed.map(describeGuarded)],
    ['Findings', findings],
  ];
  return lists.filter(([, lines]) => lines.length > 0);
}

export function provenanceRows({ provenance, run, goals, advisory = [] }: Handoff): [label: string, value: string][] {
  const { baseCommit, policy, policyFiles, url, containment, browserSandbox, models, versions } = provenance;
  const routes = models.map(
    ({ provider, endpoint, requested, answered }) =>
      `${provider} at ${endpoint}: asked for ${requested}, answered by ${answered}`,
  );
  const filesRows: [string, string][] = [
    ['Environment file', policyFiles?.environment ?? ''],
    ['Contract files', policyFiles?.contract.join(', ') || 'none'],
  ];
  const sandboxRow: [string, string] = ['Browser sandbox', browserSandbox ? 'on' : 'off: it cannot start here'];
  const releases = Object.entries(versions).map((entry) => entry.join(' '));
  return [
    ['Run', run.id],
    ['Started', run.startedAt],
    ['App', url],
    ['Source commit', describeCommit(provenance) ?? 'none: the work tree was not a clean commit'],
    ['Base commit', baseCommit ?? 'none'],
    ['Policy read from', policy.source === 'base' ? 'the base commit' : 'the work tree'],
    ...(policyFiles ? filesRows : []),
    ['Environment SHA-256', policy.environmentSha256],
    ['Contract SHA-256', policy.contractSha256],
    ['Containment', containment],
    ...(browserSandbox === undefined ? [] : [sandboxRow]),
    ['Models', routes.join('; ') || 'none'],
    ['Usage', describeUsage(usageOf([...goals, ...advisory]))],
    ['Versions', releases.join(', ') || 'unknown'],
  ];
}

/** A URL without its origin. */
export const addressOf = (url: string): string => url.replace(/^https?:\/\/[^/]*/, '');

export function describeSteps({ steps }: Defect): string {
  return steps.length === 0 ? 'On the first page.' : `Steps: ${steps.map(({ summary }) => summary).join(', then ')}.`;
}

export function describeCoverage({
  states,
  untried,
  isOutOfBudget = true,
  similarLeft = 0,
  withheld,
}: Exploration): string {
  const pages = new Set(states.map(({ url }) => url)).size;
  return [
    `Saw ${plural(states.length, 'state')} on ${plural(pages, 'page')}.`,
    untried > 0 &&
      `Left ${plural(untried, 'control')} untried: ${isOutOfBudget ? 'raise --steps or --seconds to go further' : 'no way led back to them'}.`,
    similarLeft > 0 && `Skipped ${plural(similarLeft, 'control')} in further rows of lists.`,
    withheld.length > 0 && `Not sent: ${withheld.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
