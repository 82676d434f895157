import type { WalkContext } from '../../drivers/actions/context.ts';
import { isAccepted } from '../../drivers/requests/record.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { textOf, treeOf } from '../../drivers/screen/tree.ts';
import { REDACTED } from '../../evidence/redaction.ts';
import { canonicalPath } from '../../evidence/routes.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import { actionWrites } from '../../oracles/request-causes.ts';

const MAX_TEXTS = 2;
const TEXT_ROLES = ['alert', 'status', 'heading', 'text'];

export const globOf = (url: string): string => canonicalPath(new URL(url).pathname).replaceAll('{id}', '*');

/** Oracles that hold at the end of a walk and did not at its start. They are for a person to review. */
export function proposeOracles(start: Screen, end: Screen, { activity, privacy }: WalkContext): Oracle[] {
  const before = textOf(start.root);
  const { nodes } = treeOf(privacy.redactedCopy(end));
  const isNewAndStable = (text: string): boolean =>
    /\p{L}{3}/u.test(text) &&
    text.length <= 60 &&
    !/\d|\{\{/.test(text) &&
    !text.includes(REDACTED) &&
    !before.includes(text);
  const texts = TEXT_ROLES.flatMap((role) => nodes.filter((node) => node.role === role).map(textOf)).filter(
    isNewAndStable,
  );
  const write = actionWrites(activity.requests).findLast(isAccepted);
  const oracles: Oracle[] = [
    ...(URL.canParse(end.url) && globOf(end.url) !== globOf(start.url) ? [{ url: globOf(end.url) }] : []),
    ...[...new Set(texts)].slice(0, MAX_TEXTS).map((text) => ({ text })),
    ...(write ? [{ request: { method: write.method as 'POST', path: globOf(write.url), status: write.status } }] : []),
  ];
  return privacy.redactor.record(oracles);
}
