// Fits the scout's weights to the tuned apps' trails: npm run fit-scout [-- --misses]

import { readFileSync, writeFileSync } from 'node:fs';
import { scoreOf } from '../../../runner/planners/scout/features.ts';
import { WEIGHTS } from '../../../runner/planners/scout/weights.ts';
import { TUNED } from './apps.ts';
import { type Example, examplesOf } from './examples.ts';
import { replaysOf } from './record.ts';

type Weights = typeof WEIGHTS;

const NAMES = Object.keys(WEIGHTS) as (keyof Weights)[];
const ROUNDS = 120;
const STEP_SIZE = 0.03;
const MOMENTUM = 0.85;
/** Pulls each weight toward 0, so that a feature that few steps show does not come to decide alone. */
const RIDGE = 0.05;

/** Adds `sign` times the features that a move drawn by its odds has on average. */
function addExpected(slopes: number[], moves: readonly number[][], weights: readonly number[], sign: number): void {
  const odds = moves.map((move) => Math.exp(move.reduce((sum, value, at) => sum + value * weights[at], 0)));
  const total = odds.reduce((sum, each) => sum + each);
  for (const [index, move] of moves.entries())
    for (let at = 0; at < move.length; at++) slopes[at] += (sign * move[at] * odds[index]) / total;
}

/** Gradient ascent, with momentum, on the likelihood that such a move is one that the trail took. */
function fitTo(examples: readonly Example[]): Weights {
  const vectors = (moves: Example['moves']): number[][] =>
    moves.map(({ features }) => NAMES.map((name) => features[name] ?? 0));
  const usable = examples
    .map(({ moves }) => [vectors(moves.filter(({ isRight }) => isRight)), vectors(moves)])
    .filter(([right]) => right.length > 0);
  let [weights, speeds] = [NAMES.map(() => 0), NAMES.map(() => 0)];
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = weights.map((weight) => -RIDGE * weight);
    for (const [right, all] of usable) {
      addExpected(slopes, right, weights, 1);
      addExpected(slopes, all, weights, -1);
    }
    speeds = speeds.map((speed, at) => MOMENTUM * speed + STEP_SIZE * slopes[at]);
    weights = weights.map((weight, at) => weight + speeds[at]);
  }
  return Object.fromEntries(NAMES.map((name, at) => [name, weights[at]])) as Weights;
}

const ranked = ({ moves }: Example, weights: Weights): Example['moves'] =>
  moves.toSorted((a, b) => scoreOf(b.features, weights) - scoreOf(a.features, weights));

/** How many steps have the trail's move among the best few. */
const countWithin = (best: number, examples: readonly Example[], weights: Weights): number =>
  examples.filter((example) =>
    ranked(example, weights)
      .slice(0, best)
      .some(({ isRight }) => isRight),
  ).length;

const byProject = new Map<string, Example[]>();
for (const app of TUNED) {
  const name = app.project ?? app.name;
  byProject.set(name, [...(byProject.get(name) ?? []), ...(await replaysOf(app)).flatMap(examplesOf)]);
}
const all = [...byProject.values()].flat();
const weights = fitTo(all);

const rows = [...byProject].map(([app, own]) => {
  const others = fitTo(all.filter((example) => !own.includes(example)));
  const [first, firstLeftOut, topThreeLeftOut] = [
    countWithin(1, own, weights),
    countWithin(1, own, others),
    countWithin(3, own, others),
  ];
  return { app, steps: own.length, offered: countWithin(Infinity, own, weights), first, firstLeftOut, topThreeLeftOut };
});
const total = (column: Exclude<keyof (typeof rows)[number], 'app'>): number =>
  rows.reduce((sum, row) => sum + row[column], 0);
console.table([
  ...rows,
  {
    app: 'all',
    steps: total('steps'),
    offered: total('offered'),
    first: total('first'),
    firstLeftOut: total('firstLeftOut'),
    topThreeLeftOut: total('topThreeLeftOut'),
  },
]);

for (const example of process.argv.includes('--misses') ? all : []) {
  const moves = ranked(example, weights);
  if (moves[0]?.isRight) continue;
  console.log(example.title);
  for (const { label, features, isRight } of moves.filter(
    (move, at) => at < 2 || move === moves.find(({ isRight }) => isRight),
  ))
    console.log(
      `  ${isRight ? '*' : ' '} ${scoreOf(features, weights).toFixed(1)} ${label.slice(0, 70)} [${Object.entries(features).flatMap(([name, value]) => (value ? `${name} ${+value.toFixed(1)}` : []))}]`,
    );
}

const file = new URL('../../../runner/planners/scout/weights.ts', import.meta.url);
const figure = (_line: string, name: keyof Weights): string => `  ${name}: ${+weights[name].toFixed(1)},`;
writeFileSync(file, readFileSync(file, 'utf8').replace(/^ {2}(\w+): \S+,$/gm, figure));
