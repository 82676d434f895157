import type { Capture } from '../../manifests/data.ts';
import { globSource, matchUrl } from '../../manifests/patterns.ts';
import { readingOf } from '../screen/reading.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { findTargets } from '../screen/targets.ts';
import { phrasePattern } from '../screen/text.ts';
import { textOf } from '../screen/tree.ts';

/** A captured value is one word, without trailing punctuation. */
const WORD = '\\S*[^\\s.,;:!?)]';

const withoutVoid = (node: ScreenNode): ScreenNode => ({
  ...node,
  name: node.void ? ' ' : node.name,
  children: node.children?.map(withoutVoid),
});

export function capturedFrom(screen: Screen, { text, url, target }: Capture): string | undefined {
  if (url) return matchUrl(url, screen.url)?.at(-1);
  if (text) return phrasePattern(text, (phrase) => globSource(phrase, WORD)).exec(readingOf([screen.root]).text)?.[1];
  const [node, another] = target ? findTargets(screen, target) : [];
  return node && !another ? node.value || textOf(withoutVoid(node)) || undefined : undefined;
}
