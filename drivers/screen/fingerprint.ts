import { createHash } from 'node:crypto';
import type { Screen, ScreenNode } from './screen.ts';
import { memoised } from './tree.ts';

/** Times of day and timestamps, which change without any action. */
const CLOCK = /\d{1,2}:\d\d(:\d\d)?([.,]\d+)?|\d{9,}/g;

function fingerprinter(ignored: RegExp): (screen: Screen) => string {
  const digest = (state: string): string => createHash('sha1').update(state.replace(ignored, '')).digest('hex');
  const describe = (node: ScreenNode): string => {
    const { role, name = '', value = '', checked, expanded, selected, disabled, children = [] } = node;
    if (role === 'text') return name;
    return `\n${role} ${name} ${value} ${checked}${expanded}${selected}${disabled}${children.map(stateOf).join('')}`;
  };
  // A row's hash is written in letters only, so that the `ignored` digit patterns cannot alter it.
  const rowState = memoised((row: ScreenNode) =>
    digest(describe(row))
      .slice(0, 12)
      .replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit))),
  );
  const stateOf = (node: ScreenNode): string => (node.isRow ? rowState(node) : describe(node));
  return memoised(({ url, dialog, root }: Screen) => digest(`${url}\n${dialog?.message}${stateOf(root)}`));
}

const FINGERPRINTERS = { exact: fingerprinter(CLOCK), loose: fingerprinter(/\d+/g) };

/** Equal for two screens that a user would call the same. `loose` also ignores every number. */
export function fingerprint(screen: Screen, precision: 'exact' | 'loose' = 'exact'): string {
  return FINGERPRINTERS[precision](screen);
}
