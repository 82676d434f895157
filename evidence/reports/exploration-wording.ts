import type { Defect, Exploration } from '../exploration.ts';
import { plural } from './wording.ts';

/** A URL without its origin. */
export const addressOf = (url: string): string => url.replace(/^https?:\/\/[^/]*/, '');

export function describeWay({ steps }: Defect): string {
  return steps.length === 0 ? 'On the first page.' : `Steps: ${steps.map(({ summary }) => summary).join(', then ')}.`;
}

export function describeCoverage({ states, untried, withheld }: Exploration): string {
  const pages = new Set(states.map(({ url }) => url)).size;
  return [
    `Saw ${plural(states.length, 'state')} on ${plural(pages, 'page')}.`,
    untried > 0 && `Left ${plural(untried, 'control')} untried: raise --steps or --seconds to go further.`,
    withheld.length > 0 && `Not sent: ${withheld.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
