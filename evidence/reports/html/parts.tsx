import { Fragment, type VNode } from 'preact';
import type { Outcome } from '../../causes.ts';
import type { Claim } from '../../handoff.ts';
import { wasChecked } from '../wording.ts';

/** Each outcome has a shape, so that colour is never the only sign. The style sheet draws it. */
export function OutcomeIcon({ outcome, label }: { outcome: Outcome; label?: string }): VNode {
  return label ? <span class={`icon ${outcome}`} role="img" aria-label={label} /> : <span class={`icon ${outcome}`} />;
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

/** A command at the end of the sentence is set apart, so that one click selects it. */
export function NextStep({ next, paste }: { next: string; paste?: string | undefined }): VNode {
  const [, advice = next, command] = /^(.*?: )(greenroom [a-z].*[^.])$/s.exec(next) ?? [];
  const pasted = paste ?? command;
  return (
    <div class="next">
      <strong>Next step</strong> {advice}
      {pasted && <pre class="paste">{pasted}</pre>}
    </div>
  );
}

export function Diff({ diff }: { diff: string }): VNode {
  const lines = diff
    .trimEnd()
    .split('\n')
    .map((line, index) => {
      if (/^\+(?!\+\+ )/.test(line)) return <ins key={index}>{`${line}\n`}</ins>;
      return /^-(?!-- )/.test(line) ? <del key={index}>{`${line}\n`}</del> : `${line}\n`;
    });
  return <pre class="diff">{lines}</pre>;
}

export function Lines({ lines }: { lines: readonly string[] }): VNode {
  return (
    <ul class="lines">
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

/** Red means evidence against the app, so a check that does not hold takes the colour of the walk's outcome. */
export function Claims({ claims, outcome }: { claims: readonly Claim[]; outcome: Outcome }): VNode {
  return (
    <ul class="claims">
      {claims.map((claim, index) => {
        const { holds, summary, observed, evidence, source } = claim;
        const isChecked = wasChecked(claim);
        return (
          <li key={index}>
            {isChecked ? (
              <OutcomeIcon outcome={holds ? 'passed' : outcome} label={holds ? 'Holds' : 'Does not hold'} />
            ) : (
              <span class="icon unchecked" role="img" aria-label="Not checked" />
            )}
            <dl>
              <dt>Expected</dt>
              <dd class="expected">{summary}</dd>
              <dt>Observed</dt>
              <dd>{observed}</dd>
            </dl>
            <span class="source">
              {isChecked && <EvidenceLinks paths={evidence} />}
              {source && `${source.file}:${source.line}`}
            </span>
          </li>
        );
      })}
    </ul>
  );
}
