import type { WalkContext } from '../../drivers/actions/context.ts';
import { durableTarget } from '../../drivers/screen/durable.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import type { Target } from '../../manifests/target.ts';
import { compactEntries, type FieldEntries, listEntries, type Step } from '../../manifests/trail.ts';
import type { View } from '../planners/planner.ts';

/** What a planner may know of a screen. The redacted copy is made only if it is asked for. */
export function viewOf(screen: Screen, { guard, privacy, data }: WalkContext): View {
  let redacted: Screen | undefined;
  const generalise = (text: string): string => data.generalise(text);
  const isPublic = (text: string): boolean =>
    !text.includes('{{') && privacy.redactor.text(generalise(text)) === generalise(text);
  return {
    get screen() {
      redacted ??= privacy.redactedCopy(screen);
      return redacted;
    },
    refusal({ ref }) {
      const node = treeOf(screen).byRef(ref);
      return node && guard.wouldRefuse(screen, node);
    },
    commits({ ref }) {
      const node = treeOf(screen).byRef(ref);
      return node ? guard.recognise(screen, node).map(({ grant }) => grant) : [];
    },
    dialogCommits: () =>
      screen.dialog ? guard.recogniseAccepting(screen.dialog.message).map(({ grant }) => grant) : [],
    targetOf(ref, suit) {
      const node = treeOf(screen).byRef(ref);
      privacy.secretNodes(screen);
      return node && generaliseTarget(durableTarget(screen, node, suit, { generalise, isPublic }), generalise);
    },
  };
}

/** Roles, selectors and ids are not prose, so data is not looked for in them. */
function generaliseTarget(target: Target, generalise: (text: string) => string): Target {
  if (typeof target === 'string') return generalise(target);
  const { name, within } = target;
  return {
    ...target,
    ...(name && { name: typeof name === 'string' ? generalise(name) : { contains: generalise(name.contains) } }),
    ...(within && { within: generaliseTarget(within, generalise) }),
  };
}

/** A step as a trail should hold it: with the names of the goal's data where a planner wrote out the values. */
export function withVariableNames(step: Step, generalise: (text: string) => string): Step {
  const target = (value: Target): Target => generaliseTarget(value, generalise);
  const entries = (value: FieldEntries): FieldEntries =>
    compactEntries(listEntries(value).map((entry) => ({ target: entry.target, value: generalise(entry.value) })));
  const result = { ...step };
  for (const kind of ['click', 'doubleClick', 'hover', 'check', 'uncheck', 'waitFor'] as const)
    if (step[kind]) result[kind] = target(step[kind]);
  for (const kind of ['fill', 'select', 'upload'] as const) if (step[kind]) result[kind] = entries(step[kind]);
  if (step.mail) result.mail = { ...step.mail, to: generalise(step.mail.to) };
  return result;
}
