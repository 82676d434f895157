import type { VNode } from 'preact';
import type { Attempt, StepRecord } from '../../handoff.ts';
import type { StepTrace } from '../../trace.ts';
import { duration, plural } from '../wording.ts';
import { OutcomeIcon } from './parts.tsx';
import { Picture, type PictureProps } from './picture.tsx';
import { isError, StepEvidence } from './step-evidence.tsx';
import { stepLink, type WalkView } from './views.ts';

type Shot = Pick<PictureProps, 'path' | 'caption' | 'area'> & { name: string };

export const originOf = ({ steps }: Attempt): string => /^https?:\/\/[^/]+/.exec(steps[0]?.url ?? '')?.[0] ?? '';

/** The step list. The step that the address names shows its panel, or else the marked step, or else the last. */
export function Steps({ view }: { view: WalkView }): VNode {
  const { attempt, marked, traces } = view;
  const initial = marked ?? attempt.steps.length - 1;
  const outcome = attempt.outcome === 'passed' ? 'blocked' : attempt.outcome;
  return (
    <div class="steps">
      {attempt.steps.map((step, index) => (
        <div key={index} class={index === initial ? 'step initial' : 'step'}>
          <a
            href={`#${stepLink(view, index)}`}
            title={step.summary}
            class={index === marked ? `marked ${outcome}` : undefined}
          >
            <b>{index}</b>
            <span>
              {step.summary}
              <small>{[duration(step.durationMs), ...troublesIn(step, traces[index])].join(' · ')}</small>
            </span>
            {index === marked && <OutcomeIcon outcome={outcome} label="It went wrong here" />}
          </a>
          <i id={stepLink(view, index)} />
          {view.isBrief && index !== initial ? (
            <BriefPanel step={step} index={index} />
          ) : (
            <Panel view={view} step={step} index={index} />
          )}
        </div>
      ))}
    </div>
  );
}

function troublesIn({ note }: StepRecord, trace: StepTrace | undefined): string[] {
  const failed = trace?.requests.filter((request) => request.failed).length;
  const errors = trace?.console.filter(isError).length;
  return [
    note === undefined ? [] : 'not done',
    failed ? plural(failed, 'failed request') : [],
    errors ? plural(errors, 'error') : [],
  ].flat();
}

/** The first is shown large. For the last step, that is what a failed check read. */
function shotsOf({ steps, claims, cause }: Attempt, { screenshot, target }: StepRecord, index: number): Shot[] {
  const isLast = index === steps.length - 1;
  const checks = (isLast ? claims : []).flatMap(({ summary, target: area }, number) =>
    area
      ? { name: `check-${number + 1}`, path: area.screenshot, area, caption: `What was read for the check ${summary}` }
      : [],
  );
  const end = isLast && checks.length === 0 ? cause?.evidence.find((path) => path.endsWith('.jpg')) : undefined;
  const isOwn = end !== screenshot && end !== target?.screenshot;
  return [
    checks,
    end && isOwn ? { name: 'end', path: end, caption: 'When the walk ended' } : [],
    screenshot ? { name: 'after', path: screenshot, caption: 'After' } : [],
    target
      ? { name: 'before', path: target.screenshot, area: target, caption: 'Before, with the target outlined' }
      : [],
  ].flat();
}

function BriefPanel({ step: { screenshot }, index }: { step: StepRecord; index: number }): VNode {
  return (
    <div class="panel">
      {screenshot && (
        <a class="image" href={screenshot}>
          <img src={screenshot} alt={`Step ${index}. After`} loading="lazy" />
        </a>
      )}
    </div>
  );
}

function Panel({ view, step, index }: { view: WalkView; step: StepRecord; index: number }): VNode {
  const { attempt } = view;
  const { summary, url, planner, user, note, callLog } = step;
  const [link, trace, shots] = [stepLink(view, index), view.traces[index], shotsOf(attempt, step, index)];
  return (
    <div class="panel">
      <div class="title">
        <h3>{`Step ${index}: ${summary}`}</h3>
        <small>
          {[url, planner !== 'none' && `by the ${planner}`, user && `as ${user}`].filter(Boolean).join(' · ')}
        </small>
        {index < attempt.steps.length - 1 ? <a href={`#${stepLink(view, index + 1)}`}>Next</a> : <span />}
        {index > 0 && (
          <a class="previous" href={`#${stepLink(view, index - 1)}`}>
            Previous
          </a>
        )}
      </div>
      <div class="shots">
        {shots.slice(0, view.isBrief ? 1 : undefined).map(({ name, ...shot }) => (
          <Picture key={name} {...shot} id={`${link}/${name}`} owner={link} alt={`Step ${index}. ${shot.caption}`} />
        ))}
        {shots.length === 0 && <small>No screenshot was taken.</small>}
      </div>
      <div class="trace">
        {note && <p class="note">{note}</p>}
        {trace && <StepEvidence trace={trace} origin={originOf(attempt)} isUndone={note !== undefined} />}
        {!trace && callLog && <pre>{callLog.join('\n')}</pre>}
      </div>
    </div>
  );
}
