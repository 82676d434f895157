import { ActionError } from '../driver.ts';
import { radiosOf } from '../screen/composite-fields.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { nameOf, treeOf } from '../screen/tree.ts';
import type { ActionContext } from './context.ts';
import { clickNode, type Found } from './locate.ts';

const numberOf = (star: ScreenNode): number => Number(/\d+(\.\d+)?/.exec(nameOf(star))?.[0]);

/** The radio buttons of a rating, if the value is a number and their names are one word, with or without a number. */
export function starsFor({ screen, node }: Found, value: string): ScreenNode[] | undefined {
  const radios = /^\d+(\.\d+)?$/.test(value) ? radiosOf(screen, node) : [];
  const stemOf = (radio: ScreenNode): string => nameOf(radio).replace(/[\d.\s]|s$/g, '');
  // A rating may end in a radio button for no stars at all.
  const stars = radios.filter((radio) => stemOf(radio) === stemOf(radios[0] as ScreenNode));
  return stars.length > 2 && stars.length >= radios.length - 1 ? stars : undefined;
}

/** Clicks the star that has the number, or that stands in that place. Gives the check that the rating took it. */
export async function rate(
  context: ActionContext,
  screen: Screen,
  stars: readonly ScreenNode[],
  rating: number,
): Promise<() => Promise<void>> {
  const isNumbered = stars.some((star) => numberOf(star) >= 0);
  const node = isNumbered ? stars.find((star) => numberOf(star) === rating) : stars[rating - 1];
  if (!node) throw new ActionError('rejected', `none of its ${stars.length} choices is ${rating}`);
  // Some ratings mark every star up to the chosen one, and a second click clears them.
  const isSet = (now: Screen): boolean => stars.findLast(({ ref }) => treeOf(now).byRef(ref)?.checked) === node;
  if (!isSet(screen)) await clickNode(context, { screen, node });
  return async () => {
    await context.driver.settle();
    const now = await context.driver.observe();
    if (treeOf(now).byRef(node.ref) && !isSet(now))
      throw new ActionError('rejected', `the rating did not stay at ${rating}`);
  };
}
