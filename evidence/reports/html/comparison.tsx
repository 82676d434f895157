import type { VNode } from 'preact';
import type { Claim, Comparison } from '../../handoff.ts';
import { Screenshot } from './parts.tsx';

export const comparisonsOf = (claims: readonly Claim[]): Comparison[] =>
  claims.flatMap(({ comparisons = [] }) => comparisons);

/** A screenshot beside its baseline and their difference. One that matches, or has no baseline, stands alone. */
export function SideBySide({ comparison }: { comparison: Comparison }): VNode {
  const { name, baseline, expectedImage, actualImage, diffImage, proposed } = comparison;
  const pictures = [
    ['Expected', expectedImage],
    [proposed && !expectedImage ? 'Proposed baseline' : 'Actual', actualImage],
    ['Difference', diffImage],
  ].filter(([, path]) => path);
  return (
    <div class="comparison">
      {pictures.map(([label, path]) => (
        <div key={label}>
          <strong>{label}</strong>
          <Screenshot path={path} alt={`${label}: ${name}`} />
        </div>
      ))}
      <small>{baseline}</small>
    </div>
  );
}
