import type { VNode } from 'preact';
import type { StepRecord } from '../../handoff.ts';

export interface PictureProps {
  /** The fragment that enlarges it. */
  id: string;
  /** The fragment that closing it leads back to. */
  owner: string;
  path: string;
  caption: string;
  alt: string;
  area?: StepRecord['target'];
}

const percent = (fraction: number): string => `${(fraction * 100).toFixed(2)}%`;

/**
 * A screenshot that fills the window while the address names it, so the browser's Back button closes it. The outline
 * of an area is an SVG overlay, and the image file is unchanged.
 */
export function Picture({ id, owner, path, caption, alt, area }: PictureProps): VNode {
  return (
    <figure class="picture">
      <div id={id}>
        <a class="close" href={`#${owner}`}>
          Close
        </a>
        <a class="image" href={`#${id}`}>
          <img src={path} alt={alt} loading="lazy" />
          {area && (
            <svg aria-hidden="true">
              <rect x={percent(area.x)} y={percent(area.y)} width={percent(area.width)} height={percent(area.height)} />
            </svg>
          )}
        </a>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
