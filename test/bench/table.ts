import { median, type Sample, type Target, TIME } from './measure.ts';

const HOLDS = {
  'at least': (value: number, bound: number) => value >= bound,
  'at most': (value: number, bound: number) => value <= bound,
  under: (value: number, bound: number) => value < bound,
};

const shown = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });

const table = (rows: string[][]): string => rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function spread(values: number[]): string {
  if (values.length === 0) return '';
  const [least, most] = [shown(Math.min(...values)), shown(Math.max(...values))];
  return least === most ? least : `${shown(median(values))} (${least}–${most})`;
}

/** One measure as Markdown: each contestant's medians and ranges, then the targets. */
export function tablesOf(samples: Record<string, Sample[]>, targets: Target[]): string {
  const figures = [...new Set(Object.values(samples).flat().flatMap(Object.keys))];
  const valuesOf = (name: string, figure: string): number[] => samples[name].flatMap((sample) => sample[figure] ?? []);
  const results = table([
    ['Contestant', ...figures],
    ['---', ...figures.map(() => '--:')],
    ...Object.keys(samples).map((name) => [
      samples[name].length > 0 ? name : `${name}: **failed**`,
      ...figures.map((figure) => spread(valuesOf(name, figure))),
    ]),
  ]);
  const verdicts = targets.map(({ name, value, bound }) => {
    const got = value((contestant, figure = TIME) => median(valuesOf(contestant, figure)));
    if (Number.isNaN(got)) return [name, 'not measured', bound?.join(' ') ?? '', ''];
    return [name, shown(got), bound?.join(' ') ?? '', bound ? (HOLDS[bound[0]](got, bound[1]) ? 'yes' : '**no**') : ''];
  });
  const heading = [
    ['From the medians', 'Result', 'Target', 'Met'],
    ['---', '--:', '---', '---'],
  ];
  return verdicts.length > 0 ? `${results}\n\n${table([...heading, ...verdicts])}` : results;
}
