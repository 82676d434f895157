import { Fragment, type VNode } from 'preact';
import type { Outcome } from '../../causes.ts';
import type { Attempt, Claim, StepRecord } from '../../handoff.ts';

/** Each outcome has a shape, so that colour is never the only sign. */
const ICONS: Record<Outcome, string> = {
  passed: 'M7 12.5l3.5 3.5 6.5-7.5',
  failed: 'M8 8l8 8M16 8l-8 8',
  blocked: 'M7 12h10',
  inconclusive: 'M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 1.7M12 17.3v.1',
};

export function OutcomeIcon({ outcome, label }: { outcome: Outcome; label?: string }): VNode {
  return (
    <svg class={`icon ${outcome}`} viewBox="0 0 24 24" role="img" aria-label={label} aria-hidden={!label}>
      <circle cx="12" cy="12" r="12" />
      <path d={ICONS[outcome]} />
    </svg>
  );
}

export function Facts({ rows }: { rows: [label: string, value: string][] }): VNode {
  return (
    <dl class="facts">
      {rows.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

interface ScreenshotProps {
  path: string | null | undefined;
  alt: string;
  outline?: StepRecord['target'];
}

/** Links to the full image. The target's outline is an SVG overlay, so the image file is unchanged. */
export function Screenshot({ path, alt, outline }: ScreenshotProps): VNode {
  if (!path) return <div class="screen">No screenshot was taken.</div>;
  const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;
  return (
    <div class="screen">
      <a href={path}>
        <img src={path} alt={alt} loading="lazy" />
        {outline && (
          <svg class="outline" aria-hidden="true">
            <rect
              x={percent(outline.x)}
              y={percent(outline.y)}
              width={percent(outline.width)}
              height={percent(outline.height)}
              rx="3"
            />
          </svg>
        )}
      </a>
    </div>
  );
}

export function EvidenceLinks({ paths }: { paths: readonly string[] }): VNode {
  return (
    <span class="evidence">
      {paths.map((path) => (
        <a key={path} href={path}>
          {path.slice(path.lastIndexOf('/') + 1)}
        </a>
      ))}
    </span>
  );
}

export function CauseText({ cause }: { cause: NonNullable<Attempt['cause']> }): VNode {
  return (
    <>
      <p class="cause">{cause.message}</p>
      <p class="code">
        <code>{cause.code}</code> <EvidenceLinks paths={cause.evidence} />
      </p>
    </>
  );
}

export function NextStep({ cause }: { cause: { next: string } }): VNode {
  return (
    <p class="next">
      <strong>Next step</strong> {cause.next}
    </p>
  );
}

/** Red means evidence against the app, so a check that does not hold takes the colour of the walk's outcome. */
export function Claims({ claims, outcome }: { claims: readonly Claim[]; outcome: Outcome }): VNode {
  return (
    <ul class="claims">
      {claims.map(({ holds, summary, observed, evidence, source }) => (
        <li key={summary}>
          <OutcomeIcon outcome={holds ? 'passed' : outcome} label={holds ? 'Holds' : 'Not shown to hold'} />
          <dl>
            <dt>Expected</dt>
            <dd class="expected">{summary}</dd>
            <dt>Observed</dt>
            <dd>{observed}</dd>
          </dl>
          <span class="source">
            <EvidenceLinks paths={evidence} />
            {source && `${source.file.slice(source.file.lastIndexOf('/') + 1)}:${source.line}`}
          </span>
        </li>
      ))}
    </ul>
  );
}
