import { describeStep, targetsOf } from '../../drivers/actions/perform.ts';
import { isDialog } from '../../drivers/guard/layout.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { isControl, nameOf, treeOf } from '../../drivers/screen/tree.ts';
import { poll } from '../../drivers/wait.ts';
import { variablesIn } from '../../manifests/template.ts';
import { POLL_MS } from '../../manifests/timeouts.ts';
import type { Step } from '../../manifests/trail.ts';
import { isRewording, nameIn } from '../planners/rewording.ts';
import type { TrailPlanner } from '../planners/trail.ts';
import type { Walk } from '../walk/walk.ts';

/**
 * Watches for the targets of the optional steps that a replay skips. Call the result once the oracles have been read: if
 * they would blame the app although a skipped step could have been taken, it reports that doubt.
 */
export function watchSkippedSteps(walk: Walk, { skipped }: TrailPlanner): () => Promise<void> {
  const { driver, data, activity, timeouts } = walk.context;
  const seen = new Set<Step>();

  function isOffered(step: Step, screen: Screen): boolean {
    if (step.dialog) return screen.dialog !== undefined;
    const targets = targetsOf(step).filter((target) =>
      variablesIn(target).every((name) => data.variables.get(name)?.value !== undefined),
    );
    const isReworded = (name: string): boolean =>
      treeOf(screen).nodes.some((node) => isControl(node) && isRewording(name, nameOf(node)));
    return data
      .forMatching(targets)
      .some((target) => findTargets(screen, target).length > 0 || isReworded(nameIn(target)));
  }
  function note(screen: Screen): void {
    for (const step of skipped.keys()) if (!seen.has(step) && isOffered(step, screen)) seen.add(step);
  }
  walk.watch(note);

  return async () => {
    if (skipped.size === 0 || !['oracle_false', 'state_missed'].includes(walk.decision().cause?.code ?? '')) return;
    // Before the app is blamed, a skipped step gets as long as any other step would have waited.
    const timeoutMs = Math.max(0, Math.max(...skipped.values()) + timeouts.target * 1000 - Date.now());
    const options = { what: 'the target of a skipped step', timeoutMs, pause: () => driver.waitForChange(POLL_MS) };
    const { value: doubt } = await poll<string | undefined>(activity, options, async () => {
      const screen = await driver.observe();
      note(screen);
      const steps = [...skipped.keys()];
      const offered = steps.find((step) => seen.has(step));
      const isAsking = screen.dialog !== undefined || treeOf(screen).nodes.some(isDialog);
      const step = offered ?? (isAsking ? steps.at(-1) : undefined);
      if (!step) return { value: undefined, pending: 'nothing on the page matches' };
      const why = offered ? 'its target was on the page afterwards' : 'a dialog is still open';
      return { value: `The optional step "${describeStep(step)}" was skipped, and ${why}.` };
    });
    if (doubt) walk.report({ doubt });
  };
}
