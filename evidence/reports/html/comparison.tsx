import type { VNode } from 'preact';
import type { Claim, Comparison } from '../../handoff.ts';
import { Picture } from './picture.tsx';

export const comparisonsOf = (claims: readonly Claim[]): Comparison[] =>
  claims.flatMap(({ comparisons = [] }) => comparisons);

/** A screenshot beside its baseline and their difference. One that matches, or has no baseline, stands alone. */
export function SideBySide({ comparison, id, owner }: { comparison: Comparison; id: string; owner: string }): VNode {
  const { name, baseline, expectedImage, actualImage, diffImage, proposed } = comparison;
  const pictures = [
    ['Expected', expectedImage],
    [proposed && !expectedImage ? 'Proposed baseline' : 'Actual', actualImage],
    ['Difference', diffImage],
  ].filter(([, path]) => path);
  return (
    <div class="comparison">
      {pictures.map(([label = '', path = ''], index) => (
        <Picture key={label} {...{ path, owner }} id={`${id}-${index + 1}`} caption={label} alt={`${label}: ${name}`} />
      ))}
      <small>{baseline}</small>
    </div>
  );
}
