// The manifest's `guarded` and `unguarded`: what their entries match, and the entry that would lift a refusal.

import { canonicalPath } from '../../evidence/routes.ts';
import type { Environment, Recognition } from '../../manifests/environment.ts';
import { GRANTS } from '../../manifests/grants.ts';
import { escapeGlob, matchesGlob, matchUrl } from '../../manifests/patterns.ts';
import { matchesRequest } from '../../manifests/request-pattern.ts';
import { collapseSpace } from '../screen/tree.ts';
import { type Judgement, judgeUnguarded, judgeWrite, recogniseTrigger } from './recognise.ts';
import { RequestFacts } from './request-facts.ts';
import { oncePerGrant, type RequiredGrant } from './required-grants.ts';
import { confirmedBy, namesOf, type Trigger } from './trigger.ts';
import { chosenActions } from './write-facts.ts';

export type Lists = Pick<Environment, 'guarded' | 'unguarded'>;

export const GUARDED_RULE = 'guarded';

/** The rest of a longer name is left to a wildcard. */
const MAX_NAME_LENGTH = 80;

const fold = (text: string): string => collapseSpace(text).toLowerCase();

const isOnPage = (glob: string | undefined, page: string): boolean =>
  glob === undefined || matchUrl(glob, page) !== undefined;

function listsControl(list: Recognition | undefined, names: readonly string[], page: string): boolean {
  return (list?.controls ?? []).some((entry) => {
    const { name, page: glob } = typeof entry === 'string' ? { name: entry, page: undefined } : entry;
    return isOnPage(glob, page) && names.some((each) => matchesGlob(fold(name), fold(each)));
  });
}

function listsRequest(list: Recognition | undefined, request: RequestFacts, page: string): boolean {
  const { sent, method, operation } = request;
  return (list?.requests ?? []).some(
    (entry) =>
      (matchesRequest(entry, sent) || matchesRequest(entry, { ...sent, method })) &&
      isOnPage(entry.page, page) &&
      (entry.operation === undefined || matchesGlob(entry.operation, operation.name ?? '')),
  );
}

function guardedBy({ guarded }: Lists, isListed: (list: Recognition | undefined) => boolean): RequiredGrant[] {
  const reason = 'the manifest lists it under "guarded"';
  return GRANTS.filter((grant) => guarded[grant] && isListed(guarded[grant])).map((grant) => ({
    grant,
    rule: GUARDED_RULE,
    reason,
  }));
}

function isUnguarded(lists: Lists, trigger: Trigger | undefined): boolean {
  if (!trigger || !lists.unguarded) return false;
  return listsControl(lists.unguarded, namesOf(trigger), trigger.page) || isUnguarded(lists, confirmedBy(trigger));
}

/** The grants that an input needs. `unguarded` switches the built-in rules off, and `guarded` adds to what is left. */
export function needsUnderLists(lists: Lists, trigger: Trigger): RequiredGrant[] {
  const { control, field, gesture, keys = [], page } = trigger;
  const isPassing = keys.length > 0 && keys.every((key) => /^(Tab|Shift|Escape)$/.test(key));
  const chosen = (): string[] =>
    control && (gesture === 'press' || gesture === 'enter') ? chosenActions(control) : [];
  const names = (): string[] => [
    ...namesOf(trigger),
    ...chosen(),
    ...(field ? namesOf({ ...trigger, control: field }) : []),
  ];
  const listed = isPassing ? [] : guardedBy(lists, (list) => listsControl(list, names(), page));
  return oncePerGrant([...listed, ...(isUnguarded(lists, trigger) ? [] : recogniseTrigger(trigger))]);
}

/** The same for a write. `committing` is what its input was already known to need. */
export function judgeUnderLists(
  lists: Lists,
  write: Parameters<typeof judgeWrite>[0],
  committing: RequiredGrant[],
): Judgement {
  const { request, trigger } = write;
  const page = trigger?.page ?? request.sent.headers?.referer ?? '';
  const byManifest = committing.filter(({ rule }) => rule === GUARDED_RULE);
  const isLifted = listsRequest(lists.unguarded, request, page) || isUnguarded(lists, trigger);
  const judged = isLifted ? judgeUnguarded(write, byManifest) : judgeWrite(write, committing);
  const listed = request.method === 'OPTIONS' ? [] : guardedBy(lists, (list) => listsRequest(list, request, page));
  const needs = oncePerGrant([...listed, ...(judged.verdict === 'commit' ? judged.needs : [])]);
  return listed.length > 0 ? { verdict: 'commit', needs, isNamed: true } : judged;
}

const globOf = (path: string): string => canonicalPath(escapeGlob(path)).replaceAll('{id}', '*');

function pageGlob(page = ''): string | undefined {
  if (!/^https?:/.test(page)) return undefined;
  const { pathname, hash } = new URL(page);
  const route = /^#!?\//.test(hash) ? globOf(hash.replace(/\?.*/, '?**')).replaceAll('\\*', '*') : '';
  return globOf(pathname) + route;
}

/** Whether the request is a commit by what an entry can name, so that the entry lifts no more than was refused. */
function isCommitByRoute(request: RequestFacts): boolean {
  const { sent, url, operation } = request;
  const route = new RequestFacts({ kind: sent.kind, method: sent.method, url: url.origin + url.pathname });
  return judgeWrite({ request: operation.name ? request : route }).verdict === 'commit';
}

/** As YAML on one line. An entry for a control also lifts the writes that it sets off. */
export function liftingEntry(trigger: Trigger | undefined, request?: RequestFacts): string {
  const entry = (list: string, fields: Record<string, string | undefined>): string => {
    const pairs = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []));
    return `unguarded: { ${list}: [{ ${pairs.join(', ')} }] }`;
  };
  const [whole] = trigger ? namesOf(trigger).map(collapseSpace) : [];
  const page = pageGlob(trigger?.page);
  if (whole && !(request && isCommitByRoute(request))) {
    // The cut is at a space, because part of a secret would not be redacted.
    const start = whole.length > MAX_NAME_LENGTH ? whole.slice(0, MAX_NAME_LENGTH).replace(/\S*$/, '') : whole;
    const name = `${escapeGlob(start)}${start === whole ? '' : '*'}`;
    const everywhere = page ? ` # or, on every page, unguarded: { controls: [${JSON.stringify(name)}] }` : '';
    return entry('controls', { name, page }) + everywhere;
  }
  const method = request?.kind === 'message' ? undefined : request?.sent.method;
  const operation = request?.operation.name && escapeGlob(request.operation.name);
  return entry('requests', { method, path: globOf(request?.url.pathname ?? '/'), operation, page });
}
