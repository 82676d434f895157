import type { VNode } from 'preact';
import type { Exploration } from '../../exploration.ts';
import { addressOf } from '../exploration-wording.ts';
import { plural } from '../wording.ts';

const BOX = { width: 236, height: 50 };
const GAP = { x: 44, y: 10 };
const PICTURE = { width: 74, height: 42, inset: 4 };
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

export function StateMap({ exploration }: { exploration: Exploration }): VNode {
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
          const textX = PICTURE.width + 3 * PICTURE.inset;
          return (
            <a
              key={index}
              href={found > 0 ? `#finding-${first + 1}` : (screenshot ?? undefined)}
              class={found > 0 ? 'flawed' : undefined}
            >
              <title>{[title, addressOf(url), found > 0 && plural(found, 'finding')].filter(Boolean).join(', ')}</title>
              <g transform={`translate(${points[index]?.x} ${points[index]?.y})`}>
                <rect width={BOX.width} height={BOX.height} rx="6" />
                {screenshot && (
                  <image
                    href={screenshot}
                    x={PICTURE.inset}
                    y={PICTURE.inset}
                    width={PICTURE.width}
                    height={PICTURE.height}
                  />
                )}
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
