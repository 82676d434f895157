import { createHash } from 'node:crypto';
import type { Screen } from './screen.ts';
import { treeOf } from './tree.ts';

/** What changes by itself: a time of day, or a timestamp. */
const CLOCK = /\d{1,2}:\d\d(:\d\d)?([.,]\d+)?|\d{9,}/g;

const states = new WeakMap<Screen, string>();

function stateOf(screen: Screen): string {
  let state = states.get(screen);
  if (state === undefined) {
    state = `${screen.url}\n${screen.dialog?.message}`;
    for (const { role, name = '', value = '', checked, expanded, selected, disabled } of treeOf(screen).nodes) {
      state += role === 'text' ? name : `\n${role} ${name} ${value} ${checked}${expanded}${selected}${disabled}`;
    }
    states.set(screen, state);
  }
  return state;
}

/** Equal for two screens that a user would call the same. `loose` also ignores every number. */
export function fingerprint(screen: Screen, precision: 'exact' | 'loose' = 'exact'): string {
  return createHash('sha1')
    .update(stateOf(screen).replace(precision === 'exact' ? CLOCK : /\d+/g, ''))
    .digest('base64');
}
