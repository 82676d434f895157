import type { Bench } from './bench.ts';

/** The figures of one run, each by its name. A name ends with its unit. */
export type Sample = Record<string, number>;

/** Runs once. It rejects unless the job was really done, so a run that fails early can never look fast. */
export type Contestant = () => Promise<Sample>;

export const TIME = 'time, ms';

export interface Target {
  name: string;
  value(median: (contestant: string, figure?: string) => number): number;
  /** Left out where the value is only for information. */
  bound?: ['at least' | 'at most' | 'under', number];
}

export interface Contest {
  contestants: Record<string, Contestant>;
  targets: Target[];
}

/** The flags that only some measures read. */
export interface MeasureOptions {
  apps?: string[];
  workers: number;
}

export interface Measure {
  title: string;
  /** In place of the default, where a round is long. */
  rounds?: number;
  /** For contestants that are one program at several sizes. */
  warmsOnlyFirst?: boolean;
  /** Finds the Node that every contestant runs on, where the benchmark's own may not do. */
  node?(): Promise<string>;
  prepare(bench: Bench, options: MeasureOptions): Promise<Contest>;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function timesAsFast(ours: string, peer: string, atLeast?: number): Target {
  return {
    name: `Speed of ${ours} ÷ ${peer}`,
    value: (median) => median(peer) / median(ours),
    bound: atLeast ? ['at least', atLeast] : undefined,
  };
}
