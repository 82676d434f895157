import { isIP } from 'node:net';
import * as z from 'zod';
import type { Environment } from '../manifests/environment.ts';
import { closed, keyword, list, numeric, text } from '../manifests/fields.ts';
import { expandGoals, type Goal } from '../manifests/goals.ts';
import { GRANTS } from '../manifests/grants.ts';
import { formatHost, type Host, hostMatcher, hostOf, parseHostEntry } from '../manifests/hosts.ts';
import { InputError } from '../manifests/input-error.ts';
import { MESSAGE_METHOD } from '../manifests/message-method.ts';
import { globSource } from '../manifests/patterns.ts';
import { type FileSource, FOLDER, type Policy } from '../manifests/policy.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../manifests/yaml-file.ts';
import type { DataRecord, GoalResult, Handoff } from './handoff.ts';
import { plainJson } from './plain-text.ts';
import { isExcused } from './quarantine.ts';
import { anonymisedPath } from './routes.ts';

export const LOCK_PATH = `${FOLDER}/footprint.lock.json`;

const goalFootprint = closed({ hosts: list(text), writes: list(text), grants: list(keyword(GRANTS)) });
const lockVersion = numeric(z.literal([1, 2], 'This release reads versions 1 and 2. Upgrade Greenroom.')).optional();
const lockSchema = closed({ version: lockVersion, goals: z.record(z.string(), goalFootprint) });

type GoalFootprint = z.output<typeof goalFootprint>;
/** By goal id. */
export interface Footprint extends ReadonlyMap<string, GoalFootprint> {
  /** Version 1 has no sockets' messages, and a route in it stands for all the operations at that address. */
  version?: number | undefined;
}

export async function readLock(source: FileSource): Promise<Footprint | undefined> {
  const bytes = await source.read(LOCK_PATH, MAX_FILE_BYTES);
  if (!bytes) return undefined;
  const { version = 1, goals } = parseYamlFile(LOCK_PATH, bytes, lockSchema).value;
  return Object.assign(new Map(Object.entries(goals)), { version });
}

/** Sorts by code unit, so the order is the same in every locale. */
function sortedSet<Item extends string>(items: Iterable<Item>): Item[] {
  return [...new Set(items)].sort();
}

export function formatLock(footprint: Footprint): string {
  const goals = Object.fromEntries(sortedSet(footprint.keys()).map((id) => [id, footprint.get(id)]));
  return `${plainJson({ version: footprint.version ?? 2, goals }, 2)}\n`;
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
const APP_HOST = '{app}';

type Write = GoalResult['traffic']['writes'][number];
type HostNamer = (host: string) => string;

/** The hosts, writes and grants that each goal used. `lock` is read only for its version and a user's wildcards. */
export function measureFootprint(handoff: Handoff, { allowedHosts }: Environment, lock: Footprint): Footprint {
  const nameOf = hostNamer(handoff.provenance.url, allowedHosts);
  return new Map(handoff.goals.map((goal) => [goal.id, measureGoal(goal, nameOf, lock)]));
}

function hostNamer(url: string, allowedHosts: readonly string[]): HostNamer {
  const app = URL.canParse(url) ? formatHost(hostOf(url)) : undefined;
  const entries = allowedHosts.map((entry) => ({ name: parseHostEntry(entry).name, matches: hostMatcher([entry]) }));
  return (written) => {
    if (!URL.canParse(`http://${written}`)) return written;
    const host = hostOf(`http://${written}`);
    if (formatHost(host) === app) return APP_HOST;
    const listed = entries.filter(({ matches }) => matches({ name: host.name })).map(({ name }) => name);
    return stableName(host, listed);
  };
}

/** A write as the lock lists it. A batch is one entry for each of its operations. */
function entriesFor(
  write: Write,
  nameOf: HostNamer,
  data: Record<string, DataRecord>,
  { version }: Footprint,
): string[] {
  const generated = Object.values(data).flatMap(({ fresh, kind, value }) =>
    value && (fresh || kind === 'capture') ? [value] : [],
  );
  const name = nameOf(write.host);
  const route = `${write.method} ${name === APP_HOST ? '' : name}${anonymisedPath(write.path, generated)}`;
  return version === 1 || !write.operation ? [route] : write.operation.split(',').map((each) => `${route} ${each}`);
}

/** The entry, with the wildcards that a user gave it in the lock. A `*` stays within a segment of the path, or within the operation. */
function withWildcards(entry: string, locked: readonly string[]): string {
  const covering = (text: string): string | undefined =>
    locked.find((glob) => glob.includes('*') && new RegExp(`^${globSource(glob, '[^/ ]*')}$`).test(text));
  const [method, route, operation] = entry.split(' ');
  const bare = operation && covering(`${method} ${route}`);
  return covering(entry) ?? (bare ? `${bare} ${operation}` : entry);
}

function measureGoal(goal: GoalResult, nameOf: HostNamer, lock: Footprint): GoalFootprint {
  const attempted = goal.contained.filter(({ rule }) => rule === 'unlisted' || rule === 'production');
  const writes = goal.traffic.writes
    .filter(({ method, query }) => (lock.version === 1 ? method !== MESSAGE_METHOD : !query))
    .flatMap((write) => entriesFor(write, nameOf, goal.data, lock))
    .map((entry) => withWildcards(entry, lock.get(goal.id)?.writes ?? []));
  return {
    hosts: sortedSet([APP_HOST, ...[...goal.traffic.hosts, ...attempted.map(({ host }) => host)].map(nameOf)]),
    writes: sortedSet(writes),
    grants: sortedSet(goal.committed.map(({ grant }) => grant)),
  };
}

/** The lock that `strictWrites` holds a run to, or undefined if the manifest does not ask for that. */
export async function strictLock({ strictWrites }: Environment, source: FileSource): Promise<Footprint | undefined> {
  const lock = strictWrites ? await readLock(source) : undefined;
  if (lock || !strictWrites) return lock;
  throw new InputError(
    `The manifest says "strictWrites: true", and there is no ${LOCK_PATH}. Run "greenroom footprint --record" and commit the lock. A pull request is held to the lock of its base.`,
  );
}

/** Returns a function that gives the entry which a goal's write lacks in the lock. A goal with no entry has all goals' writes. */
export function lockCheck(
  lock: Footprint,
  goalId: string,
  { baseUrl, allowedHosts }: Environment,
): (write: Write, data: Record<string, DataRecord>) => string | undefined {
  const nameOf = hostNamer(baseUrl, allowedHosts);
  const locked = lock.get(goalId)?.writes ?? [...lock.values()].flatMap(({ writes }) => writes);
  return (write, data) =>
    entriesFor(write, nameOf, data, lock).find(
      (entry) => !locked.includes(entry) && !locked.includes(withWildcards(entry, locked)),
    );
}

/** The lock in version 2, unless it has a goal that was not measured, whose routes would then mean less than they did. */
export function upgradedLock(handoff: Handoff, { contract }: Policy, lock: Footprint): Footprint {
  const ids = new Set(expandGoals(contract.value).map(({ id }) => id));
  const isWhole = [...lock.keys()].every((id) => !ids.has(id) || handoff.goals.some((goal) => goal.id === id));
  if (lock.version !== 1 || !isWhole) return lock;
  return Object.assign(new Map(lock), { version: 2 });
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

/** The lock's hosts, and those that Greenroom itself calls. A `*` in these names is literal, not a wildcard. */
function neededHosts(footprint: Footprint, environment: Environment, urls: readonly string[]): Host[] {
  const { inbox, reset, app } = environment;
  const own = [...urls, inbox, reset?.request?.path, ...(app?.ready ?? [])];
  const names = sortedSet([...footprint.values()].flatMap(({ hosts }) => hosts)).filter((name) => name !== APP_HOST);
  return [...own.flatMap((url) => (url && URL.canParse(url) ? [hostOf(url)] : [])), ...names.map((name) => ({ name }))];
}

/** What the policy allows and no goal uses. `url` is the address that was walked. */
export function unusedPolicy(
  footprint: Footprint,
  environment: Environment,
  goals: readonly Goal[],
  url: string,
): { hosts: string[]; grants: { goal: string; grant: string }[] } {
  const needed = neededHosts(footprint, environment, [environment.baseUrl, url]);
  const isComplete = goals.every(({ id }) => footprint.has(id));
  return {
    // A goal that has no footprint yet may need any host.
    hosts: isComplete ? environment.allowedHosts.filter((entry) => !needed.some(hostMatcher([entry]))) : [],
    grants: goals.flatMap(({ id, grants }) =>
      grants
        .filter((grant) => footprint.get(id)?.grants.includes(grant) === false)
        .map((grant) => ({ goal: id, grant })),
    ),
  };
}

/** The hosts that both the manifest and the lock allow, so an edited lock can never widen the policy. */
export function narrowHosts(footprint: Footprint, environment: Environment, url: string): string[] {
  const needed = neededHosts(footprint, environment, [url]);
  const narrowed = environment.allowedHosts.flatMap((entry) =>
    needed
      .filter(hostMatcher([entry]))
      .map(({ name, port = parseHostEntry(entry).port }) => (port ? `${name}:${port}` : name)),
  );
  return sortedSet(narrowed);
}

/** The returned `footprint` is the updated lock. A goal that was not walked keeps its entry. */
export function compareWithLock(
  handoff: Handoff,
  { environment, contract }: Policy,
  lock: Footprint = new Map(),
): { footprint: Footprint; lines: string[]; hasDrifted: boolean; unfinished: string[] } {
  const goals = expandGoals(contract.value);
  const ids = new Set(goals.map(({ id }) => id));
  // A quarantined goal that stopped early keeps the entry that it has.
  const walked = handoff.goals.filter((goal) => !isExcused(goal));
  const measured = measureFootprint({ ...handoff, goals: walked }, environment.value, lock);
  const skipped = [...ids].filter((id) => !measured.has(id));
  if (skipped.length === ids.size) throw new InputError('This run walked no goal of the contract. Run: greenroom walk');
  const footprint = Object.assign(new Map([...lock, ...measured].filter(([id]) => ids.has(id))), {
    version: lock.version,
  });
  const unfinished = walked.filter(({ id, outcome }) => ids.has(id) && outcome !== 'passed').map(({ id }) => id);
  // Removals are ignored for a goal that did not pass, because its walk may have stopped early.
  const changes = changesBetween(lock, footprint).filter(
    ({ goal, sign }) => sign === '+' || !unfinished.includes(goal),
  );
  const finished = new Map([...footprint].filter(([id]) => !unfinished.includes(id)));
  const unused = unusedPolicy(finished, environment.value, goals, handoff.provenance.url);
  const lines = [
    ...changes.flatMap(({ goal, sign, what }, index) => [
      ...(goal === changes[index - 1]?.goal ? [] : [goal]),
      `  ${sign} ${what}`,
    ]),
    ...unused.hosts.map((host) => `Unused: no goal reaches the allowed host ${host}`),
    ...unused.grants.map(({ goal, grant }) => `Unused: ${goal} grants ${grant}, and did not need it`),
    ...(skipped.length > 0 ? [`Not in this run, so not compared: ${skipped.join(', ')}`] : []),
  ];
  return { footprint, lines, hasDrifted: changes.length > 0, unfinished };
}
