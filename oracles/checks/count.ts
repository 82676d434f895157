import type { Screen } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { textOf } from '../../drivers/screen/tree.ts';
import { describeTarget } from '../../manifests/target.ts';
import { type Check, ON_SCREEN, unclear } from './check.ts';
import { lookForTarget, seenTargets } from './screen.ts';
import { changesOnScroll } from './search.ts';

export const count: Check<'count'> = {
  describe({ is, atLeast, atMost, ...target }) {
    const bounds = [atLeast !== undefined && `at least ${atLeast}`, atMost !== undefined && `at most ${atMost}`];
    return `${describeTarget(target)} is ${is ?? bounds.filter(Boolean).join(' and ')}`;
  },
  traits: ({ is, atLeast = is ?? 0 }) => ({ ...ON_SCREEN, asksForAbsence: atLeast === 0, canTurnFalse: true }),
  async read(template, context) {
    const { is, atLeast = is ?? 0, atMost = is ?? Infinity, ...target } = context.data.forMatching(template);
    const nodes = await seenTargets(context.screen, target, context);
    const { length } = nodes;
    const result = { holds: length >= atLeast && length <= atMost, observed: String(length), nodes };
    if (length === 0 && (atLeast === 0 || context.isNegated)) {
      // To find none is to find an absence, which must be proved as it is under `not`.
      const any = await lookForTarget(
        { ...context, isNegated: atLeast === 0 ? !context.isNegated : true },
        target,
        (found) => ({ holds: found.length > 0, observed: String(found.length) }),
      );
      if (any.unclear) return any;
      if (!any.holds || atMost === 0) return { ...any, holds: result.holds && !any.holds };
    }
    const isSettled = is !== undefined || length > atMost || (result.holds && atMost === Infinity);
    const drawn = (screen: Screen): string => JSON.stringify(findTargets(screen, target).map(textOf));
    return !isSettled && (await changesOnScroll(context, target, drawn))
      ? unclear(`${length} are drawn, and scrolling draws others, so they cannot be counted`)
      : result;
  },
};
