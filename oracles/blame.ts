// Greenroom's own doing is never the app's failure. These are the reasons to doubt a result that would be `failed`.

import { describeRequest, type RequestRecord } from '../drivers/requests/record.ts';
import type { Cause } from '../evidence/causes.ts';
import type { Contained, Finding } from '../evidence/handoff.ts';

export interface BlameFacts {
  requests: readonly RequestRecord[];
  contained: readonly Contained[];
  findings: readonly Finding[];
  /** What Greenroom did or withheld that could make a sound app fall short. */
  doubts: readonly string[];
  /** The last step that could have changed the app. */
  lastAction: { step: number; startedAt: number; hadNoEffect: boolean };
}

/** What a script throws when another script is missing. */
const MISSING_CODE = /is not defined|of (undefined|null)|is not a (function|constructor)|load|import/i;

/** A muted script or frame may be why the page threw, or why a click did nothing. So may a muted call that it made. */
export function mutedHostNeeded(
  { contained, findings, lastAction }: BlameFacts,
  { message }: Cause,
): Cause | undefined {
  const hasThrownSince = (since: number): boolean =>
    findings.some(
      ({ kind, step, message: text, foreign }) =>
        ['uncaught_exception', 'console_error'].includes(kind) && !foreign && step >= since && MISSING_CODE.test(text),
    );
  const needed = contained.find(({ rule, channel, step }) => {
    if (rule !== 'muted') return false;
    if (channel === 'script') return lastAction.hadNoEffect || hasThrownSince(step);
    return lastAction.hadNoEffect && (channel === 'document' || step === lastAction.step);
  });
  return (
    needed && {
      code: 'muted_host_needed',
      message: `The app may need ${needed.url ?? needed.host}, which the manifest mutes. ${message}`,
    }
  );
}

/** A read that was still open at the end, or that the page needed before it could react to the last action. */
function stillLoading({ requests, lastAction }: BlameFacts, { message }: Cause): Cause | undefined {
  const slow = requests.find(({ kind, party, origin, step, isLongPoll, failure, answeredAt = Infinity }) => {
    if (!['call', 'code'].includes(kind) || party === 'telemetry' || origin === 'background' || isLongPoll || failure)
      return false;
    if (step >= lastAction.step || origin === 'action') return answeredAt === Infinity;
    return lastAction.hadNoEffect && answeredAt > lastAction.startedAt;
  });
  return (
    slow && { code: 'still_loading', message: `The page was still waiting for ${describeRequest(slow)}. ${message}` }
  );
}

/** After a navigation that a stub has aborted, the page is the browser's own. */
function abortedPage({ requests }: BlameFacts): string | undefined {
  const page = requests.findLast(({ kind }) => kind === 'navigation');
  return page?.isStubbed && page.failure
    ? `A stub aborted ${describeRequest(page)}, so the app had no page.`
    : undefined;
}

/** The cause that stands in place of a false oracle, if the app may not be at fault. */
export function doubtAbout(failure: Cause, facts: BlameFacts): Cause | undefined {
  const doubt = facts.doubts[0] ?? abortedPage(facts);
  return (
    mutedHostNeeded(facts, failure) ??
    stillLoading(facts, failure) ??
    (doubt ? { code: 'oracle_unclear', message: `${failure.message} ${doubt}` } : undefined)
  );
}
