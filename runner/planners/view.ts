import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import type { View } from './planner.ts';
import { type RecordingRules, recordedTarget } from './recording.ts';

/** What a planner may know of a screen. The redacted copy is made only if it is asked for. */
export function viewOf(screen: Screen, context: WalkContext, rules: RecordingRules): View {
  const { guard, privacy } = context;
  let redacted: Screen | undefined;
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
      return node && recordedTarget({ screen, node }, suit, context, rules);
    },
  };
}
