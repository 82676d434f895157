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

/** In fractions of the picture. It keeps the outline off the text inside it. */
const MARGIN = { x: 0.002, y: 0.004 };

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
              <rect
                x={percent(area.x - MARGIN.x)}
                y={percent(area.y - MARGIN.y)}
                width={percent(area.width + 2 * MARGIN.x)}
                height={percent(area.height + 2 * MARGIN.y)}
              />
            </svg>
          )}
        </a>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
