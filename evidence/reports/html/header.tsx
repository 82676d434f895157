import type { VNode } from 'preact';
import type { Handoff } from '../../handoff.ts';
import { isExcused } from '../../quarantine.ts';
import { caveats, describeCommit, describeUsage, duration, plural, tally, usageOf } from '../wording.ts';
import { OutcomeIcon } from './parts.tsx';
import { goalLink } from './views.ts';

const MAX_NAMED = 3;

interface Notice {
  text: string;
  links?: [label: string, fragment: string][];
}

/** What the verdict does not say, with links to where the page says more. */
function noticesOf(handoff: Handoff): Notice[] {
  const { goals, advisory = [], pending = [], changedTrails = [], changedBaselines = [] } = handoff;
  const about = (text: string, found: typeof goals, isAdvisory = false): Notice[] => {
    const links = found.slice(0, MAX_NAMED).map((goal): [string, string] => [goal.id, goalLink(goal, isAdvisory)]);
    return found.length > 0 ? [{ text, links }] : [];
  };
  const unmet = advisory.filter(({ cause }) => cause);
  const [healed, flaky] = [goals.filter((goal) => goal.healed), goals.filter((goal) => goal.flaky)];
  const changed = [
    pending.length > 0 &&
      `the policy (${pending
        .slice(0, MAX_NAMED)
        .map(({ key }) => key)
        .join(', ')}${pending.length > MAX_NAMED ? ' and more' : ''}), which has no effect until it is merged`,
    changedTrails.length > 0 && plural(changedTrails.length, 'trail'),
    changedBaselines.length > 0 && plural(changedBaselines.length, 'baseline'),
  ].filter(Boolean);
  const links: Notice['links'] = [['See the changes', 'changes']];
  return [
    ...caveats(handoff).map((text) => ({ text })),
    ...about(`${plural(unmet.length, 'proposed goal')} did not pass:`, unmet, true),
    ...(changed.length > 0 ? [{ text: `This branch changes ${changed.join('; ')}.`, links }] : []),
    ...(isOnlyHealed(handoff) && healed.length === 1 ? [] : about(`${plural(healed.length, 'goal')} healed:`, healed)),
    ...about(`${plural(flaky.length, 'goal')} passed only on a retry:`, flaky),
  ];
}

/** Every goal was reached, and some with a changed trail. */
function isOnlyHealed({ goals }: Handoff): boolean {
  const counted = goals.filter((goal) => !isExcused(goal));
  return counted.some(({ healed }) => healed) && counted.every(({ cause }) => !cause || cause.code === 'trail_healed');
}

export function Header({ handoff }: { handoff: Handoff }): VNode {
  const { verdict, goals, run, provenance } = handoff;
  const commit = describeCommit(provenance, 10);
  const isHealed = isOnlyHealed(handoff);
  return (
    <header class={verdict}>
      <h1>
        <OutcomeIcon outcome={verdict} />
        <span>{isHealed ? `healed${verdict === 'passed' ? ', and passed' : ''}` : verdict}</span>
      </h1>
      <a class="tally" href="#goals">
        {tally(goals)}
      </a>
      <ul class="meta">
        <li>{provenance.url}</li>
        {commit && <li>commit {commit}</li>}
        <li>{run.startedAt.slice(0, 16).replace('T', ' ')} UTC</li>
        <li>{duration(run.durationMs)}</li>
        <li>{describeUsage(usageOf(goals))}</li>
        <li class="brand">Greenroom</li>
      </ul>
      {noticesOf(handoff).map(({ text, links = [] }) => (
        <p key={text} class="notice">
          {text}
          {links.map(([label, fragment]) => (
            <a key={fragment} href={`#${fragment}`}>
              {label}
            </a>
          ))}
        </p>
      ))}
    </header>
  );
}
