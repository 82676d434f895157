import type { TargetUse } from '../../../drivers/screen/targets.ts';
import type { Target } from '../../../manifests/target.ts';
import type { Step } from '../../../manifests/trail.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { Option } from '../search/state-graph.ts';
import type { Errand } from './errands.ts';
import type { Value } from './values.ts';

/** One step that the scout could take, and what it would mean. */
export interface Move extends Option {
  /** Worked out only for the move that is taken, because a durable target costs a search of the page. */
  step(): Step;
  control?: Control | undefined;
  /** It only leads somewhere or opens something. */
  isIdle?: boolean;
  /** It brings controls into view, and leaves the rest as it is. */
  isPreparing?: boolean;
  /** The errand that it finishes, if the app goes along. */
  finishes?: Errand | undefined;
  /** The errand that it opens the way for. */
  begins?: Errand | undefined;
  /** The form that it fills or sends. */
  form?: string;
  /** The keys of the fields that it fills. */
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
