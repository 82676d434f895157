import type { VNode } from 'preact';
import { OUTCOMES } from '../../causes.ts';
import type { GoalResult } from '../../handoff.ts';
import { isStoppedByPreflight } from '../preflight.ts';
import { duration, stepCount } from '../wording.ts';
import { Remarks } from './goal.tsx';
import { OutcomeIcon } from './parts.tsx';
import type { WalkView } from './views.ts';

const MAX_SHORTCUTS = 8;

/** A radio group, which the style sheet reads to hide the other outcomes. */
function OutcomeFilter({ goals }: { goals: readonly GoalResult[] }): VNode {
  const counts = OUTCOMES.map((outcome) => [outcome, goals.filter((goal) => goal.outcome === outcome).length] as const);
  return (
    <div class="filter" role="radiogroup" aria-label="Show goals by outcome">
      {[['all', goals.length] as const, ...counts.filter(([, count]) => count > 0)].map(([value, count]) => (
        <label key={value} class={value}>
          <input type="radio" name="outcome" value={value} checked={value === 'all'} />
          {`${value} ${count}`}
        </label>
      ))}
    </div>
  );
}

export function GoalRows({ views }: { views: readonly WalkView[] }): VNode {
  return (
    <ul class="rows">
      {views.map((view) => {
        const { id, goal } = view;
        const isUnwalked = isStoppedByPreflight(goal) || goal.steps.length === 0;
        return (
          <li key={goal.id} class={goal.outcome}>
            <a href={`#${id}`}>
              <OutcomeIcon outcome={goal.outcome} label={goal.outcome} />
              <b>{goal.id}</b>
              <Remarks view={view} />
              <span class="gist">
                {isStoppedByPreflight(goal) ? goal.intent : (goal.cause?.message ?? goal.intent)}
              </span>
              <small>{isUnwalked ? 'not walked' : `${stepCount(goal)} · ${duration(goal.durationMs)}`}</small>
            </a>
          </li>
        );
      })}
    </ul>
  );
}

/** Leads from the top of the page to the worst few goals, and to the list of all. */
export function GoalShortcuts({ views }: { views: readonly WalkView[] }): VNode {
  return (
    <nav class="shortcuts" aria-label="Worst goals">
      {views.slice(0, MAX_SHORTCUTS).map(({ id, goal }) => (
        <a key={id} href={`#${id}`}>
          <OutcomeIcon outcome={goal.outcome} /> {goal.id}
        </a>
      ))}
      <a href="#goals">{`All ${views.length} goals`}</a>
    </nav>
  );
}

/** `views` has one entry for each goal that counts. */
export function GoalList({ views }: { views: readonly WalkView[] }): VNode {
  return (
    <section id="goals" aria-label="Goals">
      <div class="heading">
        <h2>Goals</h2>
        <OutcomeFilter goals={views.map(({ goal }) => goal)} />
      </div>
      <GoalRows views={views} />
    </section>
  );
}
