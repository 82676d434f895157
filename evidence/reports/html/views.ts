import { mapStrings } from '../../../manifests/template.ts';
import { triesOf } from '../../bundle/queries.ts';
import type { Attempt, Finding, GoalResult, Handoff } from '../../handoff.ts';
import { plainLines } from '../../plain-text.ts';
import type { StepTrace, TraceReader } from '../../trace.ts';
import { isStoppedByPreflight, withPreflightOnce } from '../preflight.ts';
import { worstFirst } from '../wording.ts';

/**
 * How many characters of evidence the page holds, so that it opens quickly whatever the size of the run. Past the first
 * limit a walk is brief, and keeps only its marked step's evidence. Past the second, no more steps get any.
 */
const BUDGET = { wholeWalks: 750_000, steps: 2_000_000 };
/** What a step's panel counts for, beside its trace. */
const STEP_SIZE = 1000;

/** One try at one goal, as the page shows it. */
export interface WalkView {
  /** The fragment that links to it. */
  id: string;
  goal: GoalResult;
  attempt: Attempt;
  isAdvisory: boolean;
  /** The ids of all tries at the goal, in order. */
  tries: string[];
  /** The step at which something went wrong. */
  marked: number | undefined;
  /** Undefined for a step whose evidence the page does not hold. */
  traces: (StepTrace | undefined)[];
  /** The page is full, so each step but the first one shown has only its picture. */
  isBrief: boolean;
}

export const goalLink = (goal: GoalResult, isAdvisory = false): string =>
  `${isStoppedByPreflight(goal) ? 'run' : isAdvisory ? 'advisory' : 'goal'}-${goal.id}`;

export const stepLink = ({ id }: WalkView, step: number): string => `${id}/step-${step}`;

export const exceptionOf = ({ findings }: Attempt): Finding | undefined =>
  findings.find(({ kind, foreign }) => kind === 'uncaught_exception' && !foreign);

function markedStep(attempt: Attempt): number | undefined {
  const { cause, steps, healed, contained, refusals } = attempt;
  const drifted = healed ? steps.findIndex(({ note, action }) => note !== undefined && !action?.optional) : -1;
  if (drifted >= 0) return drifted;
  if (!cause) return exceptionOf(attempt)?.step;
  if (attempt.exploration || steps.length === 0) return undefined;
  const violation = contained.find(({ rule }) => rule !== 'muted' && rule !== 'service_worker');
  const thrown = cause.code === 'fatal_finding' ? exceptionOf(attempt) : undefined;
  return Math.min(cause.step ?? (violation ?? refusals[0] ?? thrown)?.step ?? Infinity, steps.length - 1);
}

function viewsOfGoal(goal: GoalResult, isAdvisory: boolean): WalkView[] {
  const link = goalLink(goal, isAdvisory);
  const attempts = triesOf(goal);
  const tries = attempts.map((attempt, index) => (attempt === goal ? link : `${link}/try-${index + 1}`));
  return attempts.map((attempt, index) => ({
    ...{ id: tries[index] ?? link, goal, attempt, isAdvisory, tries },
    marked: markedStep(attempt),
    traces: [],
    isBrief: false,
  }));
}

/** What a reader needs first: the worst goal. If every goal passed, one with something to say, or else the longest. */
function featuredOf(views: readonly WalkView[], verdict: Handoff['verdict']): WalkView | undefined {
  const last = views.filter(({ goal, attempt }) => goal === attempt);
  const counted = last.filter(({ isAdvisory }) => !isAdvisory);
  const [worst] = counted;
  // An exploration shows its findings and its map, unless it was stopped early.
  if (worst?.goal.exploration) return worst.goal.cause && worst.goal.cause.code !== 'defects_found' ? worst : undefined;
  if (verdict !== 'passed' && worst?.goal.cause)
    return counted.find(({ goal }) => goal.outcome === worst.goal.outcome && !goal.healed) ?? worst;
  const passed = counted.filter(({ goal }) => !goal.cause);
  return (
    last.find(({ goal, isAdvisory }) => isAdvisory && goal.outcome === 'failed') ??
    passed.find(({ goal }) => goal.healed) ??
    passed.find(({ marked }) => marked !== undefined) ??
    passed.toSorted((a, b) => b.goal.steps.length - a.goal.steps.length)[0]
  );
}

function addTraces(views: readonly WalkView[], readTrace: TraceReader): void {
  // Each file is read once, or a small handoff could name one large file a million times.
  const read = new Set<string>();
  let size = 0;
  for (const view of views) {
    const { trace: path, steps } = view.attempt;
    view.isBrief = size >= BUDGET.wholeWalks;
    if (!view.isBrief) size += steps.length * STEP_SIZE;
    if (size >= BUDGET.steps || (view.isBrief && view.marked === undefined) || !path || read.has(path)) continue;
    read.add(path);
    view.traces = (readTrace(path)?.steps ?? []).slice(0, steps.length).map((step, index) => {
      if (index !== view.marked && (view.isBrief || size >= BUDGET.steps)) return undefined;
      size += JSON.stringify(step).length;
      return mapStrings(step, plainLines);
    });
  }
}

/** Every try at every goal, worst first, and the one that shows when the address names none: `goalId`, if given. */
export function viewsOf(
  handoff: Handoff,
  readTrace: TraceReader,
  goalId?: string,
): { views: WalkView[]; featured?: WalkView } {
  const views = [
    ...worstFirst(withPreflightOnce(handoff.goals)).flatMap((goal) => viewsOfGoal(goal, false)),
    ...worstFirst(handoff.advisory ?? []).flatMap((goal) => viewsOfGoal(goal, true)),
  ];
  const asked = views.find(({ goal, attempt }) => goal.id === goalId && goal === attempt);
  const featured = asked ?? featuredOf(views, handoff.verdict);
  const rank = (view: WalkView): number => (view.goal === featured?.goal ? 0 : view.marked === undefined ? 2 : 1);
  addTraces(
    views.toSorted((a, b) => rank(a) - rank(b)),
    readTrace,
  );
  return { views, featured };
}
