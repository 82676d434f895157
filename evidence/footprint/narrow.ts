import type { Environment } from '../../manifests/environment.ts';
import type { Goal } from '../../manifests/goals.ts';
import { type Host, hostMatcher, hostOf, parseHostEntry } from '../../manifests/hosts.ts';
import { APP_HOST, type Footprint, sortedSet } from './lock.ts';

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
