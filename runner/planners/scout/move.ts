import type { TargetUse } from '../../../drivers/screen/targets.ts';
import type { Target } from '../../../manifests/target.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { ScoredMove } from '../search/state-graph.ts';
import type { Subtask } from './subtasks.ts';
import type { Value } from './values.ts';

/** A step that the scout could take, and its effect on the progress. */
export interface Move extends ScoredMove {
  /** A function, because building a durable target searches the page and only the chosen move needs one. */
  step(): Step;
  control?: Control | undefined;
  /** The move only navigates or opens something. */
  isNavigation?: boolean;
  /** The move only reveals controls, as a hover does. */
  revealsControls?: boolean;
  /** The subtask that the move finishes, if the app accepts it. */
  finishes?: Subtask | undefined;
  /** The subtask whose form or dialog the move opens or fills. */
  starts?: Subtask | undefined;
  /** The key of the form that the move fills or submits. */
  form?: string;
  /** The keys of the fields that the move fills. */
  fills?: string[];
  uses?: Value[] | undefined;
}

export function targetFor(
  { view }: PageModel,
  { node, label }: Pick<Control, 'node' | 'label'>,
  use: TargetUse,
): Target {
  return view.targetOf(node.ref, use) ?? label;
}

export function clickOn(page: PageModel, control: Control, score: number, more: Partial<Move> = {}): Move {
  const isToggle = control.node.checked === false && control.node.role !== 'button';
  const step = (): Step =>
    isToggle ? { check: targetFor(page, control, 'toggle') } : { click: targetFor(page, control, 'press') };
  return { key: control.key, score, step, control, ...more };
}
