import type { RequestRecord } from '../../drivers/activity.ts';
import type { GoalData } from '../../drivers/data/goal-data.ts';
import { WalkError } from '../../evidence/causes.ts';
import { resolveHeaders } from '../../manifests/access.ts';
import type { OracleValues } from '../../manifests/oracle.ts';
import { containsSubset, escapeGlob, matchesGlob } from '../../manifests/patterns.ts';
import { matchesRequest, type RequestPattern } from '../../manifests/request-pattern.ts';
import { environmentCause } from '../traffic-causes.ts';
import { type Check, excerpt } from './check.ts';

const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];
const MAX_LISTED = 5;

export function filledPattern({ method, host, path, body }: RequestPattern, data: GoalData): RequestPattern {
  return { method, host, path: data.forMatching(path, escapeGlob), body: data.forMatching(body) };
}

const replyTo = ({ method, url, status, failure }: RequestRecord): string =>
  `${method} ${new URL(url).pathname} ${status ?? failure ?? 'unanswered'}`;

export const request: Check<'request'> = {
  describe: ({ method, host = '', path, status, body, times }) =>
    [method, host + path, status, body && `with ${JSON.stringify(body)}`, times !== undefined && `exactly ${times}×`]
      .filter(Boolean)
      .join(' '),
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
  async read({ path, status: wanted, json: asked, headers }, scene) {
    const { driver, data, baseUrl, readSecret, activity } = scene;
    const url = new URL(data.text(path, encodeURIComponent), baseUrl).href;
    const firstHopOnly = wanted !== undefined && wanted >= 300 && wanted < 400;
    const { status, json, redirectedTo } = await driver.request({
      url,
      headers: resolveHeaders(data.forMatching(headers), readSecret),
      firstHopOnly,
    });
    activity.log('request', `GET ${url} ${status} (api oracle)`);
    const trouble = status === wanted ? undefined : environmentCause({ method: 'GET', url, status });
    if (trouble) throw new WalkError(trouble.code, trouble.message);
    const hasStatus = wanted === undefined ? status >= 200 && status < 300 : status === wanted;
    // A sign-in page answers 200 too.
    if (hasStatus && redirectedTo && json === undefined && asked === undefined)
      return { holds: false, unclear: true, observed: excerpt(`${status}, but from ${redirectedTo}`, scene) };
    const body = asked === undefined ? '' : ` ${JSON.stringify(askedPart(json, asked)) ?? 'with no JSON'}`;
    return {
      holds: hasStatus && (asked === undefined || containsSubset(json, data.forMatching(asked))),
      observed: excerpt(`${status}${body}`, scene),
    };
  },
};

export const download: Check<'download'> = {
  describe: (glob) => glob,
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
  async read(value, scene) {
    const { impact, ignore } = auditSettings(value);
    const violations = (await scene.driver.audit()).filter(
      (found) => IMPACTS.indexOf(found.impact) >= IMPACTS.indexOf(impact) && !ignore.includes(found.rule),
    );
    const listed = violations.map(
      ({ rule, help, elements }) => `${rule}: ${help} (${elements.slice(0, 3).join(', ')})`,
    );
    return { holds: violations.length === 0, observed: listed.join('; ') || 'no violation' };
  },
};
