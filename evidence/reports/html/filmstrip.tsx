import { Fragment, type VNode } from 'preact';
import type { StepRecord } from '../../handoff.ts';
import { duration } from '../wording.ts';
import { Screenshot } from './parts.tsx';

/** A radio group, which the arrow keys step through with no script. Each frame shows while its button is checked. */
export function Filmstrip({ name, steps }: { name: string; steps: readonly StepRecord[] }): VNode {
  return (
    <div class="film" role="radiogroup" aria-label={`Steps of ${name}`}>
      {steps.map((step, index) => (
        <Fragment key={index}>
          <label>
            <input type="radio" name={name} checked={index === steps.length - 1} />
            {step.screenshot ? <img src={step.screenshot} alt="" loading="lazy" /> : <span class="blank" />}
            <span>
              <b>{index}</b> {step.summary}
            </span>
          </label>
          <Frame step={step} index={index} />
        </Fragment>
      ))}
    </div>
  );
}

function Frame({ step, index }: { step: StepRecord; index: number }): VNode {
  const { summary, url, planner, durationMs, note, callLog, target, screenshot, user } = step;
  return (
    <figure>
      {target && (
        <div data-label="Before">
          <Screenshot
            path={target.screenshot}
            alt={`Before step ${index}, with its target outlined`}
            outline={target}
          />
        </div>
      )}
      <div data-label="After">
        <Screenshot path={screenshot} alt={`After step ${index}`} />
      </div>
      <figcaption>
        <strong>{`${index}. ${summary}`}</strong> {note && <em>{note}</em>}
        <span>{`${url} · ${duration(durationMs)} · ${planner}${user ? ` · as ${user}` : ''}`}</span>
        {callLog && <pre>{callLog.join('\n')}</pre>}
      </figcaption>
    </figure>
  );
}
