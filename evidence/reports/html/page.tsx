import { createHash } from 'node:crypto';
import { Fragment, type VNode } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { mapStrings } from '../../../manifests/template.ts';
import type { Handoff } from '../../handoff.ts';
import { plainLines } from '../../plain-text.ts';
import type { TraceReader } from '../../trace.ts';
import { isStoppedByPreflight } from '../preflight.ts';
import { ADVISORY_LABEL, differencesFromBase, provenanceRows, tally, worstFirst } from '../wording.ts';
import { EXPLORATION_STYLES, ExplorationPart } from './exploration.tsx';
import { GoalSection } from './goal.tsx';
import { GoalList, GoalRows, GoalShortcuts } from './goal-list.tsx';
import { Header } from './header.tsx';
import { Facts, Lines } from './parts.tsx';
import { STEP_STYLES } from './step-styles.ts';
import { STYLES } from './styles.ts';
import { viewsOf, type WalkView } from './views.ts';

/**
 * report.html. It has no script, and loads nothing but the screenshots beside it. The address's fragment says which goal,
 * step and picture it shows, so each can be linked to, and Back always returns to the last place. `goalId` comes first.
 */
export function htmlReport(handoff: Handoff, readTrace: TraceReader = () => undefined, goalId?: string): string {
  const page = <Page handoff={mapStrings(handoff, plainLines, plainLines)} readTrace={readTrace} goalId={goalId} />;
  return `<!doctype html>\n${renderToString(page)}\n`;
}

/** A row for each goal that counts. One that a preflight stopped leads to that preflight. */
function rowsOf({ goals }: Handoff, views: readonly WalkView[]): WalkView[] {
  const byGoal = new Map(views.map((view) => [view.attempt, view]));
  const preflights = views.filter(({ goal }) => isStoppedByPreflight(goal));
  return worstFirst(goals).flatMap((goal) => {
    const view = byGoal.get(goal) ?? preflights.find((other) => other.goal.cause?.message === goal.cause?.message);
    return view ? { ...view, goal } : [];
  });
}

function Page({
  handoff,
  readTrace,
  goalId,
}: {
  handoff: Handoff;
  readTrace: TraceReader;
  goalId: string | undefined;
}): VNode {
  const exploration = handoff.goals.find((goal) => goal.exploration)?.exploration;
  const sheet = STYLES + STEP_STYLES + (exploration ? EXPLORATION_STYLES : '');
  const styles = `'sha256-${createHash('sha256').update(sheet).digest('base64')}'`;
  const policy = `default-src 'none'; style-src ${styles}; img-src 'self' file: data:; base-uri 'none'; form-action 'none'`;
  const { views, featured } = viewsOf(handoff, readTrace, goalId);
  const rows = rowsOf(handoff, views);
  const advisory = views.filter(({ isAdvisory, goal, attempt }) => isAdvisory && goal === attempt);
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="referrer" content="no-referrer" />
        <title>{`Greenroom: ${handoff.verdict} (${tally(handoff.goals)})`}</title>
        <link rel="icon" href="data:," />
        <style>{sheet}</style>
      </head>
      <body>
        <Header handoff={handoff} />
        {rows.some(({ id }) => id !== rows[0]?.id) && <GoalShortcuts views={rows} />}
        <main>
          <div class="walks">
            {views.map((view) => (
              <GoalSection key={view.id} view={view} isFeatured={view === featured} />
            ))}
          </div>
          {exploration && <ExplorationPart exploration={exploration} />}
          {handoff.goals.length > 0 && <GoalList views={rows} />}
          {advisory.length > 0 && <h2>{ADVISORY_LABEL}</h2>}
          {advisory.length > 0 && <GoalRows views={advisory} />}
          {differencesFromBase(handoff).map(([title, lines], index) => (
            <Fragment key={title}>
              <h2 id={index === 0 ? 'changes' : undefined}>{title}</h2>
              <Lines lines={lines} />
            </Fragment>
          ))}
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
