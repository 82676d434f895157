import XMLBuilder from 'fast-xml-builder';
import type { Outcome } from '../causes.ts';
import type { GoalResult, Handoff } from '../handoff.ts';
import { plainLines, plainText } from '../plain-text.ts';
import { failedProposals, isExcused } from '../quarantine.ts';
import {
  ACCOUNT_LABEL,
  caveats,
  nextOf,
  observations,
  provenanceRows,
  remarks,
  trailAdvice,
  unmetClaims,
} from './wording.ts';

/** CI systems show `skipped` as green, so only a goal that its quarantine excuses is that. */
const ELEMENTS: Record<Outcome, 'failure' | 'error' | undefined> = {
  failed: 'failure',
  blocked: 'error',
  inconclusive: 'error',
  passed: undefined,
};

/** junit.xml: one test case for each goal. */
export function junitReport(handoff: Handoff): string {
  const cases = [
    ...handoff.goals.map((goal) => testCase(goal, handoff)),
    ...failedProposals(handoff.advisory).map((goal) => testCase({ ...goal, id: `${goal.id} (proposed)` }, handoff)),
    ...(handoff.goals.every(isExcused) ? [NO_GOALS] : []),
  ];
  const totals = {
    '@name': 'greenroom',
    '@tests': cases.length,
    '@failures': cases.filter((item) => 'failure' in item).length,
    '@errors': cases.filter((item) => 'error' in item).length,
    '@time': handoff.run.durationMs / 1000,
  };
  const property = provenanceRows(handoff).map(([name, value]) => ({ '@name': name, '@value': plainText(value) }));
  const testsuite = {
    ...totals,
    '@skipped': handoff.goals.filter(isExcused).length || undefined,
    '@timestamp': handoff.run.startedAt,
    properties: { property },
    testcase: cases,
  };
  const builder = new XMLBuilder({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    suppressBooleanAttributes: false,
    suppressEmptyNode: true,
    format: true,
  });
  return `<?xml version="1.0" encoding="UTF-8"?>\n${builder.build({ testsuites: { ...totals, testsuite } })}`;
}

/** CI systems treat a file with no test cases as a pass, so an empty run gets an error case. */
const NO_GOALS = {
  '@classname': 'greenroom',
  '@name': 'run',
  error: {
    '@type': 'inconclusive',
    '@message': 'No goal was walked that counts.',
    '#text': 'No goal was walked that counts.',
  },
};

function testCase(goal: GoalResult, handoff: Handoff): object {
  const { outcome, cause } = goal;
  const element = isExcused(goal) ? 'skipped' : ELEMENTS[outcome];
  const message = `${outcome}${cause ? ` (${cause.code}): ${cause.message}` : ''}`;
  const explanation = [
    message,
    ...unmetClaims(goal).flatMap(({ summary, observed }) => [`Expected: ${summary}`, `Observed: ${observed}`]),
    ...(cause ? [`Next: ${nextOf(cause)}`, ...cause.evidence.map((path) => `Evidence: ${path}`)] : []),
  ];
  const log = [
    ...caveats({ ...handoff, goals: [goal], advisory: [] }),
    ...remarks(goal),
    ...[trailAdvice(goal) ?? []].flat(),
    ...goal.steps.map(({ summary }, index) => `${index}. ${summary}`),
    ...observations(goal).flatMap(([title, lines]) => lines.map((line) => `${title}: ${line}`)),
    ...(goal.account ? [`${ACCOUNT_LABEL}: ${goal.account}`] : []),
  ];
  return {
    '@classname': 'greenroom',
    '@name': plainText(goal.id),
    '@time': goal.durationMs / 1000,
    ...(element && {
      [element]: {
        ...(element !== 'skipped' && { '@type': cause?.code ?? outcome }),
        '@message': plainText(element === 'skipped' ? `quarantined (${goal.quarantine}): ${message}` : message),
        '#text': plainLines(explanation.join('\n')),
      },
    }),
    ...(log.length > 0 && { 'system-out': plainLines(log.join('\n')) }),
  };
}
