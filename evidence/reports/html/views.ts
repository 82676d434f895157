import { mapStrings } from '../../../manifests/template.ts';
import { triesOf } from '../../bundle/queries.ts';
import type { Attempt, Finding, GoalResult, Handoff } from '../../handoff.ts';
import { plainLines } from '../../plain-text.ts';
import type { StepTrace, TraceReader } from '../../trace.ts';
import { isStoppedByPreflight, withPreflightOnce } from '../preflight.ts';
import { worstFirst } from '../wording.ts';

/**
 * How many characters of traces the page holds, so that it opens quickly whatever the size of the run. Past the first
 * limit, only the marked step of a walk keeps its evidence. Past the second, the page only links to the files.
 */
const TRACE_BUDGET = { everyStep: 2_000_000, markedSteps: 4_000_000 };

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
    const hasRoom = size < TRACE_BUDGET.everyStep || (size < TRACE_BUDGET.markedSteps && view.marked !== undefined);
    const { trace: path } = view.attempt;
    if (!hasRoom || !path || read.has(path)) continue;
    read.add(path);
    const steps = readTrace(path)?.steps ?? [];
    view.traces = steps.slice(0, view.attempt.steps.length).map((step, index) => {
      if (size >= TRACE_BUDGET.everyStep && index !== view.marked) return undefined;
      size += JSON.stringify(step).length;
      return mapStrings(step, plainLines);
    });
  }
}

/** Every try at every goal, worst first, and the one that shows when the address names none. */
export function viewsOf(handoff: Handoff, readTrace: TraceReader): { views: WalkView[]; featured?: WalkView } {
  const views = [
    ...worstFirst(withPreflightOnce(handoff.goals)).flatMap((goal) => viewsOfGoal(goal, false)),
    ...worstFirst(handoff.advisory ?? []).flatMap((goal) => viewsOfGoal(goal, true)),
  ];
  const featured = featuredOf(views, handoff.verdict);
  const rank = (view: WalkView): number => (view === featured ? 0 : view.marked === undefined ? 2 : 1);
  addTraces(
    views.toSorted((a, b) => rank(a) - rank(b)),
    readTrace,
  );
  return { views, featured };
}
