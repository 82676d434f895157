import type { VNode } from 'preact';
import { DEFECT_KINDS, type Defect, type Exploration } from '../../exploration.ts';
import { addressOf, describeCoverage, plural } from '../wording.ts';
import { Picture } from './picture.tsx';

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
.defects { display: grid; gap: 0.75rem }
.defect {
  display: grid; grid-template-columns: 2fr 3fr; gap: 1rem; align-items: start; padding: 1rem;
  border: 1px solid var(--line); border-left: 4px solid var(--failed); border-radius: 0.75rem; background: var(--card);
}
.defect:target { outline: 2px solid var(--link) }
.defect ol { margin-top: 0.5rem; padding-left: 1.25rem; color: var(--soft); font-size: 0.8125rem }
.defect .picture img { max-height: 28rem }
@media (max-width: 48rem) { .defect { grid-template-columns: 1fr } }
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
  const { kind, message, url, screenshot, target, targetOn = url, steps, alsoOn } = defect;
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
      {screenshot && (
        <Picture
          id={`${id}/picture`}
          owner={id}
          path={screenshot}
          area={target}
          caption={target ? `${addressOf(targetOn)}, with the link outlined` : addressOf(url)}
          alt={`${DEFECT_KINDS[kind]} on ${addressOf(url)}`}
        />
      )}
    </li>
  );
}

const BOX = { width: 236, height: 50 };
const GAP = { x: 44, y: 10 };
const THUMBNAIL = { x: 4, y: 4, width: 74, height: 42 };
/** The characters that fit beside the thumbnail. */
const MAX_LABEL_LENGTH = 23;

interface Point {
  x: number;
  y: number;
}

/** Lays out the tree of shortest paths from left to right. A state is level with its first child. */
function layOut({ states }: Exploration): Point[] {
  // A parent must come before its child, so a malformed handoff cannot cause a loop.
  const children = states.map((): number[] => []);
  const roots = states.flatMap(({ from }, index) =>
    from && from.state < index && children[from.state]?.push(index) ? [] : [index],
  );
  const points: Point[] = [];
  let row = 0;
  const place = (index: number, depth: number): void => {
    points[index] = { x: GAP.y + depth * (BOX.width + GAP.x), y: GAP.y + row * (BOX.height + GAP.y) };
    if (children[index]?.length === 0) row += 1;
    for (const child of children[index] ?? []) place(child, depth + 1);
  };
  for (const root of roots) place(root, 0);
  return points;
}

const clip = (text: string): string =>
  text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH - 1).toWellFormed()}…` : text;

function edgePath(from: Point, to: Point): string {
  const [start, bend] = [from.y + BOX.height / 2, to.x - GAP.x / 2];
  const turn = to.y === from.y ? '' : `V${to.y + BOX.height / 2 - 8}q0 8 8 8`;
  return `M${from.x + BOX.width} ${start}H${bend}${turn}H${to.x}`;
}

function StateMap({ exploration }: { exploration: Exploration }): VNode {
  const { states, defects } = exploration;
  const points = layOut(exploration);
  const width = Math.max(...points.map(({ x }) => x)) + BOX.width + GAP.y;
  const height = Math.max(...points.map(({ y }) => y)) + BOX.height + GAP.y;
  const edges = states.flatMap(({ from }, index) =>
    from && from.state < index ? edgePath(points[from.state] as Point, points[index] as Point) : [],
  );
  return (
    <div class="map">
      <svg width={width} height={height} aria-label="Map of the states">
        <path d={edges.join('')} />
        {states.map(({ url, title, screenshot, from }, index) => {
          const found = defects.filter(({ state }) => state === index).length;
          const first = defects.findIndex(({ state }) => state === index);
          const href = found > 0 ? `#finding-${first + 1}` : (screenshot ?? undefined);
          const textX = THUMBNAIL.width + 3 * THUMBNAIL.x;
          return (
            <a key={index} href={href} class={found > 0 ? 'flawed' : undefined}>
              <title>{[title, addressOf(url), found > 0 && plural(found, 'finding')].filter(Boolean).join(', ')}</title>
              <g transform={`translate(${points[index]?.x} ${points[index]?.y})`}>
                <rect width={BOX.width} height={BOX.height} rx="6" />
                {screenshot && <image href={screenshot} {...THUMBNAIL} />}
                <text x={textX} y="21">
                  {clip(addressOf(url))}
                </text>
                <text x={textX} y="38" class="by">
                  {clip(from?.by ?? (index === 0 ? 'The start' : title))}
                </text>
                {found > 0 && <circle cx={BOX.width - 2} cy="2" r="9" />}
                {found > 0 && (
                  <text x={BOX.width - 2} y="6" class="tally">
                    {found}
                  </text>
                )}
              </g>
            </a>
          );
        })}
      </svg>
    </div>
  );
}
