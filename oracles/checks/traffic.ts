import type { WalkContext } from '../../drivers/actions/context.ts';
import type { GoalData } from '../../drivers/data/goal-data.ts';
import { isAccepted, isOpen, type RequestRecord, rejectionOf } from '../../drivers/requests/record.ts';
import { WalkError } from '../../evidence/causes.ts';
import { resolveHeaders } from '../../manifests/access.ts';
import type { Oracle, OracleValues } from '../../manifests/oracle.ts';
import { containsSubset, escapeGlob } from '../../manifests/patterns.ts';
import { matchesRequest, type RequestPattern } from '../../manifests/request-pattern.ts';
import { fillTemplate, variablesIn } from '../../manifests/template.ts';
import { environmentCause, type IsExpected } from '../request-causes.ts';
import { type Check, excerpt, OFF_SCREEN } from './check.ts';

const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];
const MAX_LISTED = 5;

function filledPattern({ method, host, path, body }: RequestPattern, data: GoalData): RequestPattern {
  return { method, host, path: data.forMatching(path, escapeGlob), body: data.forMatching(body) };
}

type Wanted = OracleValues['request'];

/** Whether the reply is the one that is asked for. A status below 400 does not ask for an error in the body. */
function hasReply({ status, response }: Wanted, record: RequestRecord, data: GoalData): boolean {
  // A stub's reply says nothing about the server. That the page sent the request is still the app's doing.
  if (record.isStubbed) return !record.isDiverted && status === undefined && response === undefined;
  if (status !== undefined && record.status !== status) return false;
  if (response !== undefined)
    return record.reply !== undefined && containsSubset(record.reply, data.forMatching(response));
  if (status === undefined) return isAccepted(record) && !(record.operation.isWrite && isOpen(record));
  return status >= 400 || !record.replyError;
}

/** The replies that `oracles` ask for, and those of stubs. The list must be flattened, with the oracles inside `not` and `any`. */
export function expectedReplies(oracles: readonly Oracle[], data: GoalData): IsExpected {
  const negated = new Set(oracles.map((oracle) => oracle.not?.request));
  const patterns = oracles.flatMap(({ request: wanted }) =>
    wanted && (wanted.status ?? wanted.response) && wanted.times !== 0 && !negated.has(wanted) ? [wanted] : [],
  );
  const isKnown = (name: string): boolean => data.variables.get(name)?.value !== undefined;
  return (record) =>
    record.isStubbed ||
    patterns.some(
      (wanted) =>
        variablesIn(wanted).every(isKnown) &&
        hasReply(wanted, record, data) &&
        matchesRequest(filledPattern(wanted, data), record),
    );
}

/** Reads the replies that these oracles ask about, while the browser still has them. The list must be flattened. */
export async function readAskedReplies(oracles: readonly Oracle[], { activity, data }: WalkContext): Promise<void> {
  for (const { request: wanted } of oracles) {
    if (wanted?.response === undefined) continue;
    // A value that has yet to be captured may be anything.
    const path = fillTemplate(wanted.path, (name) =>
      data.variables.get(name)?.value === undefined ? '*' : `{{${name}}}`,
    );
    const pattern = filledPattern({ ...wanted, path, body: undefined }, data);
    for (const record of activity.requests)
      if (record.readReply && matchesRequest(pattern, record)) await record.readReply();
  }
}

export const request: Check<'request'> = {
  describe: ({ method, host = '', path, status, body, response, times }) =>
    [
      method,
      host + path,
      status,
      body && `with ${JSON.stringify(body)}`,
      response !== undefined && `answered ${JSON.stringify(response)}`,
      times !== undefined && `exactly ${times}×`,
    ]
      .filter(Boolean)
      .join(' '),
  traits: ({ times }) => ({ ...OFF_SCREEN, readsHistory: true, canTurnFalse: times !== undefined }),
  async read(wanted, context, oracle) {
    const { activity, data, isNegated } = context;
    await readAskedReplies([oracle], context);
    const pattern = filledPattern(wanted, data);
    const sent = activity.requests.filter(
      (record) => record.failure !== 'withheld' && matchesRequest({ ...pattern, body: undefined }, record),
    );
    const hasBody = (record: RequestRecord): boolean => matchesRequest(pattern, record);
    // An oracle that forbids a request is broken by one that was sent, however it was answered.
    const takesAnyReply =
      (wanted.times === 0 || isNegated) && wanted.status === undefined && wanted.response === undefined;
    const { length } = sent.filter((record) => hasBody(record) && (takesAnyReply || hasReply(wanted, record, data)));
    const holds = wanted.times === undefined ? length > 0 : length === wanted.times;
    const isUnread = (record: RequestRecord): boolean =>
      wanted.response !== undefined &&
      !record.isReplyRead &&
      !record.isStubbed &&
      !record.failure &&
      (record.status ?? wanted.status) === (wanted.status ?? record.status);
    // A reply that was not read may be the one that is asked for.
    const isInDoubt =
      (!holds || wanted.times !== undefined) && sent.some((record) => hasBody(record) && isUnread(record));
    const listed = sent.slice(-MAX_LISTED).map((record) => {
      const { method, url, status, failure, reply } = record;
      const detail =
        wanted.response === undefined
          ? status && status < 400 && rejectionOf(record)
          : isUnread(record)
            ? 'the reply was not read: it has not ended, is a page, is over 1 MiB, or went with its page'
            : (JSON.stringify(askedPart(reply, wanted.response)) ?? (record.isReplyRead && 'with no JSON'));
      return [
        method,
        new URL(url).pathname,
        status ?? failure ?? 'unanswered',
        record.isStubbed && 'by a stub',
        detail && `(${excerpt(detail, context)})`,
        !hasBody(record) && 'with another body',
      ]
        .filter(Boolean)
        .join(' ');
    });
    return {
      holds: holds && !isInDoubt,
      // Only stubs have answered, so the server was never asked.
      unclear:
        isInDoubt ||
        (!holds && length === 0 && sent.length > 0 && sent.every((each) => each.isStubbed && hasBody(each))),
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
  traits: () => ({ ...OFF_SCREEN, isCostly: true }),
  async read({ path, status: wanted, json: asked, headers }, context) {
    const { driver, data, baseUrl, readSecret, activity } = context;
    const url = new URL(data.text(path, encodeURIComponent), baseUrl).href;
    const startedAt = Date.now();
    const firstHopOnly = wanted !== undefined && wanted >= 300 && wanted < 400;
    const sent = { url, firstHopOnly, headers: resolveHeaders(data.forMatching(headers), readSecret) };
    const first = await driver.request(sent);
    // An app that keeps its session in a header, and not in a cookie, needs that header here too.
    const lacksSession = first.status !== wanted && [401, 403].includes(first.status);
    const { status, json, redirectedTo } = lacksSession
      ? await driver.request({ ...sent, withAppHeaders: true })
      : first;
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

function auditSettings(value: OracleValues['accessible']): { impact: string; ignore: string[] } {
  return value === true ? { impact: 'minor', ignore: [] } : { impact: value.impact ?? 'minor', ignore: value.ignore };
}

export const accessible: Check<'accessible'> = {
  describe: (value) => `no WCAG A or AA violation that is ${auditSettings(value).impact} or worse`,
  traits: () => ({ ...OFF_SCREEN, isCostly: true }),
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
