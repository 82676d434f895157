import type { ComponentChildren, VNode } from 'preact';
import type { Attempt, GoalResult } from '../../handoff.ts';
import {
  ACCOUNT_LABEL,
  describeRedactions,
  describeUsage,
  duration,
  observations,
  remarks,
  stepCount,
  trailAdvice,
} from '../wording.ts';
import { comparisonsOf, SideBySide } from './comparison.tsx';
import { Filmstrip } from './filmstrip.tsx';
import { CauseText, Claims, EvidenceLinks, Facts, NextStep, OutcomeIcon } from './parts.tsx';

interface GoalProps {
  goal: GoalResult;
  isOpen: boolean;
  /** Its cause has then been told just above. */
  isInSpotlight?: boolean;
}

export function GoalDetails({ goal, isOpen, isInSpotlight }: GoalProps): VNode {
  const { id, outcome, trail } = goal;
  const advice = trailAdvice(goal);
  return (
    <details class={`goal ${outcome}`} open={isOpen}>
      <summary>
        <OutcomeIcon outcome={outcome} />
        <h3>{id}</h3>
        <span class="badge">{outcome}</span>
        {remarks(goal).map((remark) => (
          <span key={remark} class="remark">
            {remark}
          </span>
        ))}
        <span class="gist">{goal.cause?.message ?? goal.intent}</span>
        <span class="time">{`${stepCount(goal)} · ${duration(goal.durationMs)}`}</span>
      </summary>
      {/* A link to what is inside a closed goal opens it. */}
      <div id={`goal-${id}`}>
        <p class="intent">{goal.intent}</p>
        <Walk name={id} attempt={isInSpotlight ? { ...goal, cause: null } : goal} />
        {trail?.diff && (
          <Part title={`Trail ${trail.status}: ${trail.path}`}>
            <pre>{trail.diff}</pre>
            {trail.proposed && <EvidenceLinks paths={[trail.proposed]} />}
          </Part>
        )}
        {advice && <NextStep cause={{ next: advice }} />}
        {goal.proposal && (
          <Part title="Proposed goal">
            <pre>{goal.proposal}</pre>
          </Part>
        )}
        {goal.attempts.map((attempt, index) => (
          <details key={index} class={`attempt ${attempt.outcome}`}>
            <summary>
              <OutcomeIcon outcome={attempt.outcome} /> {`Try ${index + 1} was ${attempt.outcome}`}
            </summary>
            <Walk name={`${id}, try ${index + 1}`} attempt={attempt} />
          </details>
        ))}
      </div>
    </details>
  );
}

function Walk({ name, attempt }: { name: string; attempt: Attempt }): VNode {
  const { cause, account, steps, claims, events } = attempt;
  return (
    <>
      {cause && <CauseText cause={cause} />}
      {cause && <NextStep cause={cause} />}
      {account && (
        <Part title={ACCOUNT_LABEL}>
          <blockquote>{account}</blockquote>
        </Part>
      )}
      {steps.length > 0 && (
        <Part title="Steps" hint="Pick one, then use the arrow keys">
          <Filmstrip name={name} steps={steps} />
        </Part>
      )}
      {claims.length > 0 && (
        <Part title="Checks">
          <Claims claims={claims} outcome={attempt.outcome} />
        </Part>
      )}
      {comparisonsOf(claims).map((comparison) => (
        <Part key={comparison.actualImage} title={`Screenshot: ${comparison.name}`}>
          <SideBySide comparison={comparison} />
        </Part>
      ))}
      {observations(attempt).map(([title, lines]) => (
        <Part key={title} title={title}>
          <ul class="lines">
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </Part>
      ))}
      <Part title="Record">
        <Facts rows={recordOf(attempt)} />
        {events && <EvidenceLinks paths={[events]} />}
      </Part>
    </>
  );
}

function recordOf({ planner, durationMs, usage, traffic, data, redactions }: Attempt): [string, string][] {
  const values = Object.entries(data).map(
    ([name, { kind, value, variable }]) => `${name}: ${value ?? `(${kind}${variable ? ` from ${variable}` : ''})`}`,
  );
  const rows: [string, string][] = [
    ['Planner', planner],
    ['Time', duration(durationMs)],
    ['Usage', describeUsage(usage)],
    ['Hosts reached', traffic.hosts.join(', ')],
    ['Data', values.join(' · ')],
    ['Redacted', describeRedactions(redactions)],
  ];
  return rows.filter(([, value]) => value !== '');
}

function Part({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }): VNode {
  return (
    <>
      <h4>
        {title}
        {hint && <small>{hint}</small>}
      </h4>
      {children}
    </>
  );
}
