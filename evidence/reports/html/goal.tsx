import type { ComponentChildren, VNode } from 'preact';
import { triesOf } from '../../bundle/queries.ts';
import { ACCOUNT_LABEL, describeRedactions, describeUsage, duration, observations, remarks } from '../wording.ts';
import { comparisonsOf, SideBySide } from './comparison.tsx';
import { Claims, EvidenceLinks, Facts, Lines, OutcomeIcon } from './parts.tsx';
import { Steps } from './steps.tsx';
import { Story } from './story.tsx';
import type { WalkView } from './views.ts';

export function Remarks({ view: { goal, isAdvisory } }: { view: WalkView }): VNode {
  return (
    <>
      {[...(isAdvisory ? ['proposed goal'] : []), ...remarks(goal)].map((remark) => (
        <span key={remark} class="remark">
          {remark}
        </span>
      ))}
    </>
  );
}

/** One try at a goal. The page shows one at a time: the one that the address names, or else the featured one. */
export function GoalSection({ view, isFeatured }: { view: WalkView; isFeatured: boolean }): VNode {
  const { id, goal, attempt } = view;
  const { outcome, account, steps, claims } = attempt;
  const { trail, proposal, unfinishedTrail } = attempt === goal ? goal : ({} as Partial<typeof goal>);
  const isShortened = view.isBrief || view.traces.includes(undefined);
  const files = [attempt.events, attempt.trace, trail?.proposed].filter((path) => path !== undefined);
  return (
    <section id={id} class={`goal ${outcome}${isFeatured ? ' featured' : ''}`} aria-label={goal.id}>
      <div class="heading">
        <h2>{goal.id}</h2>
        <span class="badge">{outcome}</span>
        {attempt === goal && <Remarks view={view} />}
        <p>{goal.intent}</p>
        <small>{`Grants: ${goal.grants.join(', ') || 'none'}`}</small>
        {view.tries.length > 1 && <Tries view={view} />}
      </div>
      <Story view={view} />
      {isShortened && (
        <p class="shortened">
          To open quickly, this page leaves out some of these steps' evidence. For more, run:{' '}
          <code>{`greenroom report FOLDER --goal ${goal.id}`}</code>
        </p>
      )}
      {steps.length > 0 && <Steps view={view} />}
      {claims.length > 0 && (
        <Part title="Checks">
          <Claims claims={claims} outcome={outcome} />
        </Part>
      )}
      {comparisonsOf(claims).map((comparison, index) => (
        <Part key={index} title={`Screenshot: ${comparison.name}`}>
          <SideBySide comparison={comparison} id={`${id}/screenshot-${index + 1}`} owner={id} />
        </Part>
      ))}
      {account && (
        <Part title={ACCOUNT_LABEL}>
          <blockquote>{account}</blockquote>
        </Part>
      )}
      {unfinishedTrail && (
        <Part title="The steps so far, as a trail to edit">
          <EvidenceLinks paths={[unfinishedTrail]} />
        </Part>
      )}
      {proposal && (
        <Part title="Proposed goal">
          <pre>{proposal}</pre>
        </Part>
      )}
      {observations(attempt).map(([title, lines]) => (
        <Part key={title} title={title}>
          <Lines lines={lines} />
        </Part>
      ))}
      <Part title="Record">
        <Facts rows={recordOf(view)} />
        <EvidenceLinks paths={files} />
      </Part>
    </section>
  );
}

function Tries({ view: { id, goal, tries } }: { view: WalkView }): VNode {
  return (
    <span class="tries">
      {triesOf(goal).map(({ outcome }, index) => (
        <a key={index} href={`#${tries[index]}`} aria-current={tries[index] === id}>
          <OutcomeIcon outcome={outcome} /> {`Try ${index + 1} was ${outcome}`}
        </a>
      ))}
    </span>
  );
}

function recordOf({ goal, attempt }: WalkView): [string, string][] {
  const { planner, durationMs, usage, traffic, data, redactions } = attempt;
  const values = Object.entries(data).map(
    ([name, { kind, value, variable }]) => `${name}: ${value ?? `(${kind}${variable ? ` from ${variable}` : ''})`}`,
  );
  const rows: [string, string][] = [
    ['Planner', planner],
    ['Trail', goal.trail && attempt === goal ? `${goal.trail.path}, ${goal.trail.status}` : ''],
    ['Time', duration(durationMs)],
    ['Usage', describeUsage(usage)],
    ['Hosts reached', traffic.hosts.join(', ')],
    ['Data', values.join(' · ')],
    ['Redacted', describeRedactions(redactions)],
  ];
  return rows.filter(([, value]) => value !== '');
}

function Part({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="part">
      <h3>{title}</h3>
      <div>{children}</div>
    </div>
  );
}
