import type { VNode } from 'preact';
import { plural, trailAdvice, unmetClaims } from '../wording.ts';
import { comparisonsOf, SideBySide } from './comparison.tsx';
import { Claims, Diff, NextStep } from './parts.tsx';
import { ConsoleMessage, Exchange } from './step-evidence.tsx';
import { originOf } from './steps.tsx';
import { exceptionOf, stepLink, type WalkView } from './views.ts';

/** More would push the steps off the first screen. */
const MAX_CLAIMS = 2;

/** The one thing that best shows what happened: the changes to a trail, a failed request, or an exception. */
function exhibitOf({ goal, attempt, marked, traces }: WalkView): VNode | undefined {
  const [trace, origin] = [marked === undefined ? undefined : traces[marked], originOf(attempt)];
  if (attempt === goal && goal.trail?.diff) return <Diff diff={goal.trail.diff} />;
  const failed =
    (attempt.cause &&
      trace?.requests.filter(({ failed, foreign, sent, reply }) => failed && !foreign && (reply ?? sent))) ||
    [];
  const request = failed.find(({ status = 0 }) => status >= 500) ?? failed[0];
  if (request) return <Exchange request={request} origin={origin} />;
  const thrown = exceptionOf(attempt);
  const message = thrown && traces[thrown.step]?.console.find(({ level }) => level === 'exception');
  return (
    message && (
      <ul class="log">
        <ConsoleMessage message={message} origin={origin} />
      </ul>
    )
  );
}

/** The top of a walk: its cause, expected against observed, what shows it, and the next step. */
export function Story({ view }: { view: WalkView }): VNode {
  const { id, goal, attempt, marked } = view;
  const { cause, outcome, claims } = attempt;
  // The checks of a walk that fell short say only that it did.
  const isAboutChecks = outcome === 'failed' || cause?.code === 'preflight_failed' || cause?.code === 'oracle_unclear';
  const unmet = unmetClaims(attempt);
  const shown = isAboutChecks ? unmet.slice(0, MAX_CLAIMS) : [];
  const checks = shown.length > 0 && <Claims claims={shown} outcome={outcome} />;
  const comparison = cause && comparisonsOf(unmet).find(({ diffImage, proposed }) => diffImage ?? proposed);
  const advice = attempt === goal ? trailAdvice(goal) : undefined;
  const exhibit = exhibitOf(view);
  return (
    <div class="story">
      <div>
        <p class="cause">
          {cause?.message ?? `Reached, and shown by ${plural(claims.length, 'check')}.`}{' '}
          <small>
            {cause && <code>{cause.code}</code>}{' '}
            {marked !== undefined && <a href={`#${stepLink(view, marked)}`}>{`step ${marked}`}</a>}
          </small>
        </p>
        {exhibit && checks}
        {cause && <NextStep next={cause.next} paste={cause.paste} />}
        {advice && <NextStep next={advice} />}
      </div>
      {exhibit ?? checks}
      {comparison && <SideBySide comparison={comparison} id={`${id}/picture`} owner={id} />}
    </div>
  );
}
