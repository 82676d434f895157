import type { WalkContext } from '../../drivers/actions/context.ts';
import { durableTarget } from '../../drivers/screen/durable.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { descendants, textOf, treeOf } from '../../drivers/screen/tree.ts';
import type { Target } from '../../manifests/target.ts';
import type { View } from './planner.ts';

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
export function generaliseTarget(target: Target, generalise: (text: string) => string): Target {
  if (typeof target === 'string') return generalise(target);
  const { name, within } = target;
  return {
    ...target,
    ...(name && { name: typeof name === 'string' ? generalise(name) : { contains: generalise(name.contains) } }),
    ...(within && { within: generaliseTarget(within, generalise) }),
  };
}

const CONSENT_TEXT =
  /\b(use|uses|using|accept|allow|reject|nutz\w+|verwende\w+|utili[sz]\w+|usa\w*|gebruik\w*)\b[^.]{0,60}\bcookies\b|cookies? (policy|settings|preferences|consent|akzeptieren)/i;
/** From a button, through its row of buttons, to the banner. */
const BANNER_LEVELS = 4;

/** Whether a click answered a cookie banner, which then closed. Such a step is optional, because the banner may not come. */
export function answeredConsent(before: Screen, after: Screen, target: Target): boolean {
  const [node] = findTargets(before, target, 'press');
  if (!node || before.url !== after.url) return false;
  return treeOf(before)
    .pathToRoot(node)
    .slice(0, BANNER_LEVELS)
    .some(
      (outer) =>
        CONSENT_TEXT.test(textOf(outer)) &&
        !treeOf(after).byRef(outer.ref) &&
        !descendants(outer).some(({ value }) => value !== undefined),
    );
}
