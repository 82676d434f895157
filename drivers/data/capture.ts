import type { Capture } from '../../manifests/data.ts';
import { globSource, matchUrl } from '../../manifests/patterns.ts';
import type { Screen } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { phrasePattern, plainQuotes } from '../screen/text.ts';
import { textOf } from '../screen/tree.ts';

/** A captured value is one word, without trailing punctuation. */
const WORD = '\\S*[^\\s.,;:!?)]';

export function capturedFrom(screen: Screen, { text, url, target }: Capture): string | undefined {
  if (url) return matchUrl(url, screen.url)?.at(-1);
  if (text)
    return phrasePattern(text, (phrase) => globSource(phrase, WORD)).exec(plainQuotes(textOf(screen.root)))?.[1];
  const [node, another] = target ? findTargets(screen, target) : [];
  return node && !another ? node.value || textOf(node) || undefined : undefined;
}
