import type { Screen } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { descendants, textOf, treeOf } from '../../drivers/screen/tree.ts';
import type { Target } from '../../manifests/target.ts';

const SPEAKS_OF_CONSENT =
  /\b(use|uses|using|accept|allow|reject|nutz\w+|verwende\w+|utili[sz]\w+|usa\w*|gebruik\w*)\b[^.]{0,60}\bcookies\b|cookies? (policy|settings|preferences|consent|akzeptieren)/i;
/** From a button, through its row of buttons, to the banner. */
const BANNER_LEVELS = 4;

/** Whether a click answered a cookie banner, which then went. A banner depends on region and timing, so it may not come. */
export function answeredConsent(before: Screen, after: Screen, target: Target): boolean {
  const [node] = findTargets(before, target, 'press');
  if (!node || before.url !== after.url) return false;
  return treeOf(before)
    .pathToRoot(node)
    .slice(0, BANNER_LEVELS)
    .some(
      (outer) =>
        SPEAKS_OF_CONSENT.test(textOf(outer)) &&
        !treeOf(after).byRef(outer.ref) &&
        !descendants(outer).some(({ value }) => value !== undefined),
    );
}
