import { InputError } from '../manifests/input-error.ts';
import { OUTCOMES } from './causes.ts';
import { DURATIONS_PATH } from './durations.ts';
import type { GoalResult, Handoff } from './handoff.ts';
import { isExcused, verdictOfRun } from './quarantine.ts';
import { absentGoal } from './results.ts';

/** Values that all shards of a run must share, keyed by their name in the error message. */
const SHARED_VALUES: Record<string, (part: Handoff) => unknown> = {
  commits: ({ provenance }) => [provenance.sourceCommit, provenance.changedFromCommit],
  policies: ({ provenance }) => provenance.policy,
  'kinds of containment': ({ provenance }) => provenance.containment,
  'numbers of shards': ({ shard }) => shard?.total,
  'selections of goals': ({ shard }) => shard?.selected,
  'settings of --dry-run': ({ run }) => run.dryRun,
};

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => unknown = (item) => item): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(keyOf(item)), item])).values()];
}

function requireSameRun(parts: readonly Handoff[]): void {
  for (const [what, valueIn] of Object.entries(SHARED_VALUES)) {
    if (distinct(parts, valueIn).length > 1) {
      throw new InputError(`These bundles come from different ${what}. Merge only the shards of one run.`);
    }
  }
  if (distinct(parts, ({ shard }) => shard?.split).length > 1) {
    throw new InputError(
      `These shards split the goals differently, so one may be left out or walked twice. Give every machine the same release and the same ${DURATIONS_PATH}, and walk again.`,
    );
  }
  if (distinct(parts, (part) => part.shard?.index ?? part.run.id).length < parts.length) {
    throw new InputError('The same shard is given twice. Give each bundle once.');
  }
}

/** A goal that several shards walked, such as a sign-in, counts with its worst result. */
function worstOfEach(results: readonly GoalResult[]): Map<string, GoalResult> {
  // A result that its quarantine excuses must not hide one that it does not.
  const rank = (goal: GoalResult): number =>
    isExcused(goal) ? OUTCOMES.indexOf('passed') - 0.5 : OUTCOMES.indexOf(goal.outcome);
  const worst = new Map<string, GoalResult>();
  for (const result of results) {
    const other = worst.get(result.id);
    if (!other || rank(result) < rank(other)) worst.set(result.id, result);
  }
  return worst;
}

/** Merges the handoffs of one run's shards. Goal results are not copied, so callers can compare them by identity. */
export function mergeHandoffs(parts: readonly Handoff[]): Handoff {
  const [first] = parts;
  if (!first) throw new InputError('There is nothing to merge. Name at least one bundle.');
  requireSameRun(parts);
  const { shard, advisory: _advisory, ...common } = first;
  const walked = worstOfEach(parts.flatMap((part) => part.goals));
  const given = parts.map((part) => part.shard?.index).join(', ');
  const message = `Its shard handed back no bundle. Of ${shard?.total} shards, these did: ${given}.`;
  const ids = new Set([...(shard?.selected ?? []), ...walked.keys()]);
  const goals = [...ids].map((id) => walked.get(id) ?? absentGoal(id, { code: 'shard_missing', message }));
  const advisory = [...worstOfEach(parts.flatMap((part) => part.advisory ?? [])).values()];
  const start = Math.min(...parts.map(({ run }) => Date.parse(run.startedAt)));
  const end = Math.max(...parts.map(({ run }) => Date.parse(run.startedAt) + run.durationMs));
  const omitted = parts.flatMap((part) => part.omitted).filter(({ id }) => !ids.has(id));
  return {
    ...common,
    verdict: verdictOfRun(goals, advisory),
    run: { ...first.run, startedAt: new Date(start).toISOString(), durationMs: end - start },
    provenance: {
      ...first.provenance,
      url: distinct(parts.map((part) => part.provenance.url)).join(' '),
      ...(parts.some((part) => part.provenance.browserSandbox === false) && { browserSandbox: false }),
      models: distinct(parts.flatMap((part) => part.provenance.models)),
    },
    goals,
    omitted: distinct(omitted, ({ id }) => id),
    ...(parts.some((part) => part.advisory) && { advisory }),
  };
}
