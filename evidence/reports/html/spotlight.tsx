import type { VNode } from 'preact';
import type { GoalResult } from '../../handoff.ts';
import { plural, stepCount } from '../wording.ts';
import { CauseText, Claims, NextStep, Screenshot } from './parts.tsx';

/** More claims would push the next step off the first screen. */
const MAX_CLAIMS = 2;

/** The top of the report: the worst goal, its cause and the next step. */
export function Spotlight({ goal }: { goal: GoalResult }): VNode {
  const { id, outcome, intent, cause, steps } = goal;
  const claims = cause
    ? goal.claims.filter(({ holds }) => !holds)
    : goal.claims.filter(({ kind }) => kind !== 'through');
  const shown = claims.slice(0, cause && outcome !== 'failed' ? 1 : MAX_CLAIMS);
  const screenshot =
    cause?.evidence.find((path) => path.endsWith('.jpg')) ?? steps.findLast((step) => step.screenshot)?.screenshot;
  return (
    <section class={`spotlight ${outcome}`} aria-labelledby="spotlight">
      <div>
        <h2 id="spotlight">
          {id} <span class="badge">{outcome}</span>
        </h2>
        <p class="intent">{intent}</p>
        {cause ? (
          <CauseText cause={cause} />
        ) : (
          <p class="cause">{`Reached, and shown by ${plural(goal.claims.length, 'check')}.`}</p>
        )}
        {shown.length > 0 && <Claims claims={shown} outcome={outcome} />}
        {cause && <NextStep cause={cause} />}
        <a href={`#goal-${id}`}>
          {stepCount(goal)} and {plural(goal.claims.length, 'check')} in full
        </a>
      </div>
      {screenshot && <Screenshot path={screenshot} alt={`The page when ${id} ended`} />}
    </section>
  );
}
