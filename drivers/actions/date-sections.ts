import { isSameSection, sectionValues } from '../data/date-parts.ts';
import { ActionError } from '../driver.ts';
import { shownInSection } from '../screen/composite-fields.ts';
import { datePartNamed } from '../screen/date-names.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { nameOf, treeOf } from '../screen/tree.ts';
import type { ActionContext } from './context.ts';
import { ensureActionable } from './locate.ts';

/** Some fields limit the day by the month and the year, so those are typed first. */
const TYPED_FIRST = ['month', 'year'];

/** One digit may start a longer number, so a section waits for another. One letter settles AM or PM. */
const keysFor = (value: string): string => (/^[ap]m$/i.test(value) ? value.charAt(0) : value.replace(/^\d$/, '0$&'));

/** Types a date or a time into its sections, and then reads all of them back. */
export async function fillSections(
  context: ActionContext,
  screen: Screen,
  sections: readonly ScreenNode[],
  text: string,
): Promise<void> {
  const { driver, guard, data } = context;
  const names = sections.map(nameOf);
  const values = text === '' ? names.map(() => '') : sectionValues(text, names, data.locale);
  if (!values) throw new ActionError('rejected', `the value does not fit its sections, which are ${names.join(', ')}`);
  const entries = sections.map((node, index) => ({ node, value: values[index] ?? '' }));
  const rank = ({ node }: { node: ScreenNode }): number => TYPED_FIRST.indexOf(datePartNamed(nameOf(node)) ?? '');
  await ensureActionable(context, { screen, node: sections[0] as ScreenNode }, 'enter');
  for (const { node, value } of entries.toSorted((a, b) => rank(b) - rank(a))) {
    guard.admit({ kind: 'typing', screen, node });
    await driver.type(node, keysFor(value), 'by-key');
  }
  await driver.settle();
  const { byRef } = treeOf(await driver.observe());
  const wrong = entries.find(({ node, value }) => {
    const current = byRef(node.ref);
    const shown = current && shownInSection(current);
    return shown === undefined || (value === '' ? /\d/.test(shown) : !isSameSection(shown, value, data.locale));
  });
  if (wrong) throw new ActionError('rejected', `its section "${nameOf(wrong.node)}" did not keep the value`);
}
