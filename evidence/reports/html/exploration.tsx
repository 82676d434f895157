import type { VNode } from 'preact';
import { DEFECT_KINDS, type Defect, type Exploration } from '../../exploration.ts';
import { addressOf, describeCoverage } from '../exploration-wording.ts';
import { plural } from '../wording.ts';
import { Screenshot } from './parts.tsx';
import { StateMap } from './state-map.tsx';

export const EXPLORATION_STYLES = `
.map { overflow: auto; padding: 1rem; border: 1px solid var(--line); border-radius: 0.75rem; background: var(--card) }
.map svg { display: block; font-size: 12px }
.map path { fill: none; stroke: var(--soft); stroke-width: 1.25; opacity: 0.55 }
.map rect { fill: var(--well); stroke: var(--line) }
.map text { fill: var(--ink) }
.map .by { fill: var(--soft); font-size: 11px }
.map .flawed rect { stroke: var(--failed); stroke-width: 2 }
.map circle { fill: var(--failed) }
.map .tally { fill: var(--card); font-weight: 700; text-anchor: middle }
.map a:hover rect { stroke: var(--link) }
.coverage { margin-bottom: 0.75rem; color: var(--soft) }
.defects { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(32rem, 100%), 1fr)); gap: 0.75rem }
.defect {
  display: grid; grid-template-columns: 3fr 2fr; gap: 1rem; align-items: start; padding: 1rem;
  border: 1px solid var(--line); border-left: 4px solid var(--failed); border-radius: 0.75rem; background: var(--card);
}
.defect:target { outline: 2px solid var(--link) }
.defect ol { margin-top: 0.5rem; padding-left: 1.25rem; color: var(--soft); font-size: 0.8125rem }
`;

const MAX_PAGES_NAMED = 3;

export function ExplorationPart({ exploration }: { exploration: Exploration }): VNode {
  const { defects, states } = exploration;
  return (
    <>
      {defects.length > 0 && <h2>{plural(defects.length, 'finding')}</h2>}
      <ul class="defects">
        {defects.map((defect, index) => (
          <DefectCard key={index} id={`finding-${index + 1}`} defect={defect} />
        ))}
      </ul>
      <h2>Map</h2>
      <p class="coverage">{describeCoverage(exploration)} Each line is the shortest way to a state.</p>
      {states.length > 0 && <StateMap exploration={exploration} />}
    </>
  );
}

function DefectCard({ id, defect }: { id: string; defect: Defect }): VNode {
  const { kind, message, url, screenshot, steps, alsoOn } = defect;
  const others =
    alsoOn.length > MAX_PAGES_NAMED ? plural(alsoOn.length, 'other page') : alsoOn.map(addressOf).join(', ');
  return (
    <li id={id} class="defect">
      <div>
        <h3>
          {DEFECT_KINDS[kind]} on <code>{addressOf(url)}</code>
        </h3>
        <p>{message}</p>
        {others && <small>Also on {others}</small>}
        <ol>
          <li>open the start</li>
          {steps.map(({ summary }, index) => (
            <li key={index}>{summary}</li>
          ))}
        </ol>
      </div>
      <Screenshot path={screenshot} alt={`${DEFECT_KINDS[kind]} on ${addressOf(url)}`} />
    </li>
  );
}
