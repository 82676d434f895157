import { isIP } from 'node:net';
import * as z from 'zod';
import { type Environment, GRANTS } from '../../manifests/environment.ts';
import { closed, formatVersion, keyword, list, text } from '../../manifests/fields.ts';
import { formatHost, type Host, hostMatcher, hostOf, parseHostEntry } from '../../manifests/hosts.ts';
import { globSource } from '../../manifests/patterns.ts';
import { type FileSource, FOLDER } from '../../manifests/policy.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../../manifests/yaml-file.ts';
import type { GoalResult, Handoff } from '../handoff.ts';
import { plainJson } from '../plain-text.ts';
import { anonymisedPath } from '../routes.ts';

export const LOCK_PATH = `${FOLDER}/footprint.lock.json`;

const goalFootprint = closed({ hosts: list(text), writes: list(text), grants: list(keyword(GRANTS)) });
const lockSchema = closed({ version: formatVersion, goals: z.record(z.string(), goalFootprint) });

type GoalFootprint = z.output<typeof goalFootprint>;
/** By goal id. */
export type Footprint = ReadonlyMap<string, GoalFootprint>;

export async function readLock(source: FileSource): Promise<Footprint | undefined> {
  const bytes = await source.read(LOCK_PATH, MAX_FILE_BYTES);
  return bytes && new Map(Object.entries(parseYamlFile(LOCK_PATH, bytes, lockSchema).value.goals));
}

/** Sorts by code unit, so the order is the same in every locale. */
export function sortedSet<Item extends string>(items: Iterable<Item>): Item[] {
  return [...new Set(items)].sort();
}

export function formatLock(footprint: Footprint): string {
  const goals = Object.fromEntries(sortedSet(footprint.keys()).map((id) => [id, footprint.get(id)]));
  return `${plainJson({ version: 1, goals }, 2)}\n`;
}

const NOUNS: Record<keyof GoalFootprint, string> = { hosts: 'host', writes: 'write', grants: 'grant' };

export interface Change {
  goal: string;
  sign: '+' | '-';
  /** Such as "write POST /api/orders". */
  what: string;
}

/** What `actual` adds to the lock and what it drops. */
export function changesBetween(lock: Footprint, actual: Footprint): Change[] {
  const linesOf = (goal: GoalFootprint | undefined): string[] =>
    Object.entries(NOUNS).flatMap(
      ([key, noun]) => goal?.[key as keyof GoalFootprint].map((item) => `${noun} ${item}`) ?? [],
    );
  return sortedSet([...lock.keys(), ...actual.keys()]).flatMap((goal) => {
    const [before, after] = [new Set(linesOf(lock.get(goal))), new Set(linesOf(actual.get(goal)))];
    const only = (sign: Change['sign'], these: Set<string>, those: Set<string>): Change[] =>
      [...these].filter((what) => !those.has(what)).map((what) => ({ goal, sign, what }));
    return [...only('+', after, before), ...only('-', before, after)];
  });
}

/** A placeholder for the app's host, which differs between previews and ports. */
export const APP_HOST = '{app}';

/** The hosts, writes and grants that each goal used. `lock` is read only for a user's wildcards in its routes. */
export function measureFootprint(handoff: Handoff, { allowedHosts }: Environment, lock: Footprint): Footprint {
  const { url } = handoff.provenance;
  const app = URL.canParse(url) ? formatHost(hostOf(url)) : undefined;
  const entries = allowedHosts.map((entry) => ({ name: parseHostEntry(entry).name, matches: hostMatcher([entry]) }));
  const nameOf = (written: string): string => {
    if (!URL.canParse(`http://${written}`)) return written;
    const host = hostOf(`http://${written}`);
    if (formatHost(host) === app) return APP_HOST;
    const listed = entries.filter(({ matches }) => matches({ name: host.name })).map(({ name }) => name);
    return stableName(host, listed);
  };
  return new Map(handoff.goals.map((goal) => [goal.id, measureGoal(goal, nameOf, lock.get(goal.id)?.writes ?? [])]));
}

function measureGoal(goal: GoalResult, nameOf: (host: string) => string, locked: string[]): GoalFootprint {
  const attempted = goal.contained.filter(({ rule }) => rule === 'unlisted' || rule === 'production');
  const generatedValues = Object.values(goal.data).flatMap(({ fresh, kind, value }) =>
    value && (fresh || kind === 'capture') ? [value] : [],
  );
  const wildcardRoutes = locked
    .filter((route) => route.includes('*'))
    .map((route) => ({ route, pattern: new RegExp(`^${globSource(route, '[^/]*')}$`) }));
  const writes = goal.traffic.writes.map(({ method, host, path }) => {
    const name = nameOf(host);
    const route = `${method} ${name === APP_HOST ? '' : name}${anonymisedPath(path, generatedValues)}`;
    return wildcardRoutes.find(({ pattern }) => pattern.test(route))?.route ?? route;
  });
  return {
    hosts: sortedSet([APP_HOST, ...[...goal.traffic.hosts, ...attempted.map(({ host }) => host)].map(nameOf)]),
    writes: sortedSet(writes),
    grants: sortedSet(goal.committed.map(({ grant }) => grant)),
  };
}

/**
 * Drops the port, and writes `*` for parts that vary by deployment: a label that the manifest lists as `shop-pr-*`, or
 * a number under `*.`. Other labels stay, so a new host under an allowed wildcard is still reported.
 */
function stableName({ name }: Host, listed: readonly string[]): string {
  const [entry] = listed;
  if (entry === undefined || listed.includes(name)) return name;
  if (isIP(name)) return entry;
  const patterns = entry.split('.').reverse();
  return name
    .split('.')
    .reverse()
    .map((label, index) => {
      const pattern = patterns[index] ?? '*';
      return pattern === '*' ? label.replace(/[^-]+/g, (part) => (/\d/.test(part) ? '*' : part)) : pattern;
    })
    .reverse()
    .join('.');
}
