// The committed record of how long goals take. Stored runs differ between machines, so shards cannot be split by those.

import * as z from 'zod';
import type { Contract } from '../manifests/contract.ts';
import { closed, numeric } from '../manifests/fields.ts';
import { expandGoals } from '../manifests/goals.ts';
import { type FileSource, FOLDER } from '../manifests/policy.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../manifests/yaml-file.ts';
import type { Handoff } from './handoff.ts';
import { plainJson } from './plain-text.ts';

export const DURATIONS_PATH = `${FOLDER}/durations.json`;

/** Seconds, by goal id. */
export type Durations = ReadonlyMap<string, number>;

/** An entry is replaced only if it is off by both, so that the noise between runs changes no file. */
const MIN_CHANGE = { factor: 1.5, seconds: 1 };

const NOT_SECONDS = 'Give a number of seconds above 0, or delete the file and run: greenroom durations';
const durationsSchema = closed({
  version: numeric(z.literal(1, 'This release reads version 1. Upgrade Greenroom.')).optional(),
  seconds: z.record(z.string(), numeric(z.number(NOT_SECONDS).positive(NOT_SECONDS))),
});

/** With no file, there are none. */
export async function readDurations(source: FileSource): Promise<Durations> {
  const bytes = await source.read(DURATIONS_PATH, MAX_FILE_BYTES);
  return new Map(bytes && Object.entries(parseYamlFile(DURATIONS_PATH, bytes, durationsSchema).value.seconds));
}

/** Sorts by code unit, so the order is the same in every locale. */
export function formatDurations(durations: Durations): string {
  const seconds = Object.fromEntries([...durations].sort(([a], [b]) => (a < b ? -1 : 1)));
  return `${plainJson({ version: 1, seconds }, 2)}\n`;
}

/** The entries of the contract's goals, after a run. Only a pass counts, since another walk may end early or wait out a limit. */
export function updatedDurations(known: Durations, { goals }: Handoff, contract: Contract): Durations {
  const updated = new Map(known);
  for (const { id, durationMs } of goals.filter(({ outcome }) => outcome === 'passed')) {
    const [before = 0, now] = [known.get(id), Math.max(1, Math.round(durationMs / 100)) / 10];
    const [less, more] = [Math.min(before, now), Math.max(before, now)];
    if (before === 0 || (more >= less * MIN_CHANGE.factor && more - less >= MIN_CHANGE.seconds)) updated.set(id, now);
  }
  const ids = new Set(expandGoals(contract).map(({ id }) => id));
  return new Map([...updated].filter(([id]) => ids.has(id)));
}

/** Gives a goal's expected seconds. One with no entry gets the median, so with no entries all goals are equal. */
export function durationEstimator(durations: Durations): (goal: { id: string }) => number {
  const sorted = [...durations.values()].sort((a, b) => a - b);
  const median = sorted[Math.floor(sorted.length / 2)] ?? 1;
  return ({ id }) => durations.get(id) ?? median;
}
