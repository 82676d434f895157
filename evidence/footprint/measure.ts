import { isIP } from 'node:net';
import type { Environment } from '../../manifests/environment.ts';
import { formatHost, type Host, hostMatcher, hostOf, parseHostEntry } from '../../manifests/hosts.ts';
import { globSource } from '../../manifests/patterns.ts';
import type { GoalResult, Handoff } from '../handoff.ts';
import { anonymisedPath } from '../routes.ts';
import { type Footprint, type GoalFootprint, sortedSet } from './lock.ts';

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
