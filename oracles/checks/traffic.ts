import type { RequestRecord } from '../../drivers/activity.ts';
import type { GoalData } from '../../drivers/data/goal-data.ts';
import { WalkError } from '../../evidence/causes.ts';
import { resolveHeaders } from '../../manifests/access.ts';
import type { Oracle, OracleValues } from '../../manifests/oracle.ts';
import { containsSubset, escapeGlob, matchesGlob } from '../../manifests/patterns.ts';
import { matchesRequest, type RequestPattern } from '../../manifests/request-pattern.ts';
import { variablesIn } from '../../manifests/template.ts';
import { environmentCause, type IsExpected } from '../traffic-causes.ts';
import { type Check, excerpt, ON_SCREEN } from './check.ts';

const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];
const MAX_LISTED = 5;

function filledPattern({ method, host, path, body }: RequestPattern, data: GoalData): RequestPattern {
  return { method, host, path: data.forMatching(path, escapeGlob), body: data.forMatching(body) };
}

/** The replies that `oracles` ask for. The list must be flattened, with the oracles inside `not` and `any`. */
export function expectedReplies(oracles: readonly Oracle[], data: GoalData): IsExpected {
  const negated = new Set(oracles.map((oracle) => oracle.not?.request));
  const patterns = oracles.flatMap(({ request: pattern }) =>
    pattern?.status && pattern.times !== 0 && !negated.has(pattern) ? [pattern] : [],
  );
  const isKnown = (name: string): boolean => data.variables.get(name)?.value !== undefined;
  return (record) =>
    patterns.some(
      (pattern) =>
        pattern.status === record.status &&
        variablesIn(pattern).every(isKnown) &&
        matchesRequest(filledPattern(pattern, data), record),
    );
}

const replyTo = ({ method, url, status, failure }: RequestRecord): string =>
  `${method} ${new URL(url).pathname} ${status ?? failure ?? 'unanswered'}`;

export const request: Check<'request'> = {
  describe: ({ method, host = '', path, status, body, times }) =>
    [method, host + path, status, body && `with ${JSON.stringify(body)}`, times !== undefined && `exactly ${times}×`]
      .filter(Boolean)
      .join(' '),
  traits: ({ times }) => ({
    isCostly: false,
    readsHistory: true,
    holdsOnBlankPage: times === 0,
    canTurnFalse: times !== undefined,
  }),
  read(wanted, { activity, data }) {
    const pattern = filledPattern(wanted, data);
    const sent = activity.requests.filter(
      (record) => record.failure !== 'withheld' && matchesRequest({ ...pattern, body: undefined }, record),
    );
    const hasBody = (record: RequestRecord): boolean => matchesRequest(pattern, record);
    const { length } = sent.filter(
      (record) => hasBody(record) && (wanted.status === undefined || record.status === wanted.status),
    );
    const listed = sent
      .slice(-MAX_LISTED)
      .map((record) => replyTo(record) + (hasBody(record) ? '' : ' with another body'));
    return {
      holds: wanted.times === undefined ? length > 0 : length === wanted.times,
      observed:
        sent.length === 0
          ? 'no such request was sent'
          : `${sent.length > 1 ? `${sent.length} sent: ` : ''}${listed.join(', ')}`,
    };
  },
};

/** Only what the oracle asks about, because a reply's body is never stored. */
function askedPart(actual: unknown, asked: unknown): unknown {
  if (actual === null || typeof actual !== 'object') return actual;
  if (Array.isArray(actual))
    return Array.isArray(asked) ? actual.slice(0, MAX_LISTED).map((item) => askedPart(item, asked[0])) : '[…]';
  if (asked === null || typeof asked !== 'object') return '{…}';
  return Object.fromEntries(
    Object.entries(asked).map(([key, item]) => [key, askedPart((actual as Record<string, unknown>)[key], item)]),
  );
}

export const api: Check<'api'> = {
  describe: ({ path, status, json }) =>
    ['GET', path, status, json !== undefined && JSON.stringify(json)].filter(Boolean).join(' '),
  traits: () => ({ ...ON_SCREEN, isCostly: true }),
  async read({ path, status: wanted, json: asked, headers }, context) {
    const { driver, data, baseUrl, readSecret, activity } = context;
    const url = new URL(data.text(path, encodeURIComponent), baseUrl).href;
    const startedAt = Date.now();
    const firstHopOnly = wanted !== undefined && wanted >= 300 && wanted < 400;
    const { status, json, redirectedTo } = await driver.request({
      url,
      headers: resolveHeaders(data.forMatching(headers), readSecret),
      firstHopOnly,
    });
    activity.logRequest({ method: 'GET', url, status, startedAt }, activity.step, ' (api oracle)');
    const trouble = status === wanted ? undefined : environmentCause({ method: 'GET', url, status });
    if (trouble) throw WalkError.from(trouble);
    const hasStatus = wanted === undefined ? status >= 200 && status < 300 : status === wanted;
    // A sign-in page answers 200 too.
    if (hasStatus && redirectedTo && json === undefined && asked === undefined)
      return { holds: false, unclear: true, observed: excerpt(`${status}, but from ${redirectedTo}`, context) };
    const body = asked === undefined ? '' : ` ${JSON.stringify(askedPart(json, asked)) ?? 'with no JSON'}`;
    return {
      holds: hasStatus && (asked === undefined || containsSubset(json, data.forMatching(asked))),
      observed: excerpt(`${status}${body}`, context),
    };
  },
};

export const download: Check<'download'> = {
  describe: (glob) => glob,
  traits: () => ({ ...ON_SCREEN, readsHistory: true }),
  read(glob, { activity, data }) {
    const names = activity.downloads.map(({ name }) => name);
    return {
      holds: names.some((name) => matchesGlob(data.forMatching(glob, escapeGlob), name)),
      observed: names.slice(-MAX_LISTED).join(', ') || 'nothing was downloaded',
    };
  },
};

function auditSettings(value: OracleValues['accessible']): { impact: string; ignore: string[] } {
  return value === true ? { impact: 'minor', ignore: [] } : { impact: value.impact ?? 'minor', ignore: value.ignore };
}

export const accessible: Check<'accessible'> = {
  describe: (value) => `no WCAG A or AA violation that is ${auditSettings(value).impact} or worse`,
  traits: () => ({ ...ON_SCREEN, isCostly: true, holdsOnBlankPage: true }),
  async read(value, context) {
    const { impact, ignore } = auditSettings(value);
    const violations = (await context.driver.audit()).filter(
      (found) => IMPACTS.indexOf(found.impact) >= IMPACTS.indexOf(impact) && !ignore.includes(found.rule),
    );
    const listed = violations.map(
      ({ rule, help, elements }) => `${rule}: ${help} (${elements.slice(0, 3).join(', ')})`,
    );
    return { holds: violations.length === 0, observed: listed.join('; ') || 'no violation' };
  },
};
