// The manifest's `guarded` and `unguarded`: what their entries match, and the entry that would lift a refusal.

import { canonicalPath } from '../../evidence/routes.ts';
import type { Recognition } from '../../manifests/environment.ts';
import { escapeGlob, matchesGlob, matchUrl } from '../../manifests/patterns.ts';
import { matchesRequest } from '../../manifests/request-pattern.ts';
import { collapseSpace } from '../screen/tree.ts';
import type { RequestFacts } from './request-facts.ts';
import { namesOf, type Trigger } from './trigger.ts';

/** The rest of a longer name is left to a wildcard. */
const MAX_NAME_LENGTH = 80;

const fold = (text: string): string => collapseSpace(text).toLowerCase();

const isOnPage = (glob: string | undefined, page: string): boolean =>
  glob === undefined || matchUrl(glob, page) !== undefined;

export function listsControl(list: Recognition | undefined, names: readonly string[], page: string): boolean {
  return (list?.controls ?? []).some((entry) => {
    const { name, page: glob } = typeof entry === 'string' ? { name: entry, page: undefined } : entry;
    return isOnPage(glob, page) && names.some((each) => matchesGlob(fold(name), fold(each)));
  });
}

export function listsRequest(list: Recognition | undefined, request: RequestFacts, page: string): boolean {
  const { sent, method, operation } = request;
  return (list?.requests ?? []).some(
    (entry) =>
      (matchesRequest(entry, sent) || matchesRequest(entry, { ...sent, method })) &&
      isOnPage(entry.page, page) &&
      (entry.operation === undefined || matchesGlob(entry.operation, operation.name ?? '')),
  );
}

const globOf = (path: string): string => canonicalPath(escapeGlob(path)).replaceAll('{id}', '*');

/** As YAML on one line. An entry for a control also lifts the writes that it sets off. */
export function liftingEntry(trigger: Trigger | undefined, request?: RequestFacts): string {
  const flow = (entry: Record<string, string | undefined>): string =>
    Object.entries(entry)
      .flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []))
      .join(', ');
  const [whole] = trigger ? namesOf(trigger).map(collapseSpace) : [];
  if (trigger && whole) {
    // The cut is at a space, because part of a secret would not be redacted.
    const start = whole.length > MAX_NAME_LENGTH ? whole.slice(0, MAX_NAME_LENGTH).replace(/\S*$/, '') : whole;
    const name = `${escapeGlob(start)}${start === whole ? '' : '*'}`;
    const url = /^https?:/.test(trigger.page) ? new URL(trigger.page) : undefined;
    const route = url && /^#!?\//.test(url.hash) ? globOf(url.hash.replace(/\?.*/, '?**')).replaceAll('\\*', '*') : '';
    return `unguarded: { controls: [{ ${flow({ name, page: url && globOf(url.pathname) + route })} }] }`;
  }
  const method = request?.kind === 'message' ? undefined : request?.sent.method;
  const operation = request?.operation.name && escapeGlob(request.operation.name);
  return `unguarded: { requests: [{ ${flow({ method, path: globOf(request?.url.pathname ?? '/'), operation })} }] }`;
}
