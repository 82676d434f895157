import { createHash } from 'node:crypto';
import { Fragment, type VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { mapStrings } from '../../../manifests/template.ts';
import type { GoalResult, Handoff } from '../../handoff.ts';
import { plainLines } from '../../plain-text.ts';
import {
  ADVISORY_LABEL,
  caveats,
  describeUsage,
  differencesFromBase,
  duration,
  plural,
  provenanceRows,
  stepCount,
  tally,
  usageOf,
  worstFirst,
} from '../wording.ts';
import { comparisonsOf, SideBySide } from './comparison.tsx';
import { EXPLORATION_STYLES, ExplorationPart } from './exploration.tsx';
import { GoalDetails } from './goal.tsx';
import { CauseText, Claims, Facts, NextStep, OutcomeIcon, Screenshot } from './parts.tsx';
import { STYLES } from './styles.ts';

/** Only an open goal loads its screenshots, which keeps a report of hundreds quick. */
const MAX_OPEN_GOALS = 3;

/** report.html. It has no script, and loads nothing but the screenshots beside it. */
export function htmlReport(handoff: Handoff): string {
  return `<!doctype html>\n${renderToString(<Page handoff={mapStrings(handoff, plainLines, plainLines)} />)}\n`;
}

function Page({ handoff }: { handoff: Handoff }): VNode {
  const exploration = handoff.goals.find((goal) => goal.exploration)?.exploration;
  const sheet = STYLES + (exploration ? EXPLORATION_STYLES : '');
  const styles = `'sha256-${createHash('sha256').update(sheet).digest('base64')}'`;
  const policy = `default-src 'none'; style-src ${styles}; img-src 'self' file: data:; base-uri 'none'; form-action 'none'`;
  const goals = worstFirst(handoff.goals);
  // If all goals passed, the longest walk is featured, because it shows the most.
  const [worst] =
    handoff.verdict === 'passed'
      ? goals.filter(({ cause }) => !cause).toSorted((a, b) => b.steps.length - a.steps.length)
      : goals;
  // An exploration shows its findings and map instead of a featured goal, unless it was stopped early.
  const hasSpotlight = !exploration || (handoff.verdict !== 'passed' && worst?.cause?.code !== 'defects_found');
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>{`Greenroom: ${handoff.verdict} (${tally(goals)})`}</title>
        <link rel="icon" href="data:," />
        <style>{sheet}</style>
      </head>
      <body>
        <Verdict handoff={handoff} />
        <main>
          {worst && hasSpotlight && <Spotlight goal={worst} />}
          {exploration && <ExplorationPart exploration={exploration} />}
          {worst && <h2>Goals</h2>}
          {goals.map((goal, index) => (
            <GoalDetails
              key={goal.id}
              goal={goal}
              isInSpotlight={goal === worst && hasSpotlight}
              isOpen={!goal.exploration && index < MAX_OPEN_GOALS && (goal.outcome !== 'passed' || goals.length === 1)}
            />
          ))}
          <ProposedChanges handoff={handoff} />
          {handoff.omitted.length > 0 && (
            <>
              <h2>Not walked</h2>
              <Facts rows={handoff.omitted.map(({ id, reason }) => [id, reason])} />
            </>
          )}
          <h2>Provenance</h2>
          <Facts rows={provenanceRows(handoff)} />
        </main>
        <footer>
          To check that these files are as the run left them: <code>greenroom verify FOLDER --digest DIGEST</code>
        </footer>
      </body>
    </html>
  );
}

function ProposedChanges({ handoff }: { handoff: Handoff }): VNode {
  const advisory = worstFirst(handoff.advisory ?? []);
  return (
    <>
      {differencesFromBase(handoff).map(([title, lines]) => (
        <Fragment key={title}>
          <h2>{title}</h2>
          <ul class="lines">
            {lines.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        </Fragment>
      ))}
      {advisory.length > 0 && <h2>{ADVISORY_LABEL}</h2>}
      {advisory.map((goal) => (
        <GoalDetails key={goal.id} goal={{ ...goal, id: `${goal.id} (advisory)` }} isOpen={false} />
      ))}
    </>
  );
}

function Verdict({ handoff }: { handoff: Handoff }): VNode {
  const { verdict, goals, run, provenance } = handoff;
  return (
    <header class={verdict}>
      <p class="brand">Greenroom</p>
      <div class="verdict">
        <h1>
          <OutcomeIcon outcome={verdict} />
          {verdict}
        </h1>
        <p>{tally(goals)}</p>
      </div>
      <ul class="meta">
        <li>{provenance.url}</li>
        {provenance.sourceCommit && <li>commit {provenance.sourceCommit.slice(0, 10)}</li>}
        <li>{run.startedAt.slice(0, 16).replace('T', ' ')} UTC</li>
        <li>{duration(run.durationMs)}</li>
        <li>{describeUsage(usageOf(goals))}</li>
      </ul>
      {caveats(handoff).map((caveat) => (
        <p key={caveat} class="caveat">
          {caveat}
        </p>
      ))}
    </header>
  );
}

/** More claims would push the next step off the first screen. */
const MAX_CLAIMS = 2;

/** The top of the report: the worst goal, its cause and the next step. */
function Spotlight({ goal }: { goal: GoalResult }): VNode {
  const { id, outcome, intent, cause, steps } = goal;
  const claims = cause
    ? goal.claims.filter(({ holds }) => !holds)
    : goal.claims.filter(({ kind }) => kind !== 'through');
  const shown = claims.slice(0, cause && outcome !== 'failed' ? 1 : MAX_CLAIMS);
  const screenshot =
    cause?.evidence.find((path) => path.endsWith('.jpg')) ?? steps.findLast((step) => step.screenshot)?.screenshot;
  const comparison = cause && comparisonsOf(claims).find(({ diffImage, proposed }) => diffImage ?? proposed);
  return (
    <section class={`spotlight ${outcome}`} aria-labelledby="spotlight">
      <div>
        <h2 id="spotlight">
          {id} <span class="badge">{outcome}</span>
        </h2>
        <p class="intent">{intent}</p>
        {cause ? (
          <CauseText cause={cause} />
        ) : (
          <p class="cause">{`Reached, and shown by ${plural(goal.claims.length, 'check')}.`}</p>
        )}
        {shown.length > 0 && <Claims claims={shown} outcome={outcome} />}
        {cause && <NextStep cause={cause} />}
        <a href={`#goal-${id}`}>
          {stepCount(goal)} and {plural(goal.claims.length, 'check')} in full
        </a>
      </div>
      {comparison ? (
        <SideBySide comparison={comparison} />
      ) : (
        screenshot && <Screenshot path={screenshot} alt={`The page when ${id} ended`} />
      )}
    </section>
  );
}
