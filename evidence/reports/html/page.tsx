import { renderToString } from 'preact-render-to-string';
import type { Handoff } from '../../handoff.ts';
import { plainText } from '../../plain-text.ts';
import { caveats, tally, worstFirst } from '../wording.ts';

export function htmlReport(handoff: Handoff): string {
  return `<!doctype html>${renderToString(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <title>Greenroom: {handoff.verdict}</title>
      </head>
      <body>
        <h1>{handoff.verdict}</h1>
        <p>{[tally(handoff.goals), ...caveats(handoff)].join('. ')}</p>
        {worstFirst(handoff.goals).map(({ id, outcome, cause }) => (
          <p key={id}>{plainText(`${id}: ${outcome}. ${cause?.message ?? ''}`)}</p>
        ))}
      </body>
    </html>,
  )}`;
}
