// The list of what a person has done, without what a replay does not need.

import type { WalkContext } from '../../drivers/actions/context.ts';
import { fingerprint } from '../../drivers/screen/fingerprint.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { treeOf } from '../../drivers/screen/tree.ts';
import type { Oracle } from '../../manifests/oracle.ts';
import type { Target } from '../../manifests/target.ts';
import { compactEntries, listEntries, type Step } from '../../manifests/trail.ts';
import type { TypedField, TypedValues } from './typed-values.ts';

/** What a person left in one field. The value is as it was typed, so it never leaves memory. */
export interface Entry {
  target: Target;
  field: TypedField;
  before: string;
  value: string;
}

/** A step, an entry, or an oracle that was pointed at. An oracle is undefined until it is known to hold. */
export interface Action {
  step?: Step;
  entry?: Entry;
  check?: { oracle?: Oracle | undefined };
  /** What it was done to, and the screen just before. A key has only the screen. */
  node?: ScreenNode | undefined;
  screen?: Screen | undefined;
  /**
   * Why a replay may not need it. `focus`: it may only have put the focus in a field. `tab`: it was that key. `blank`: it
   * pressed no control. `stray`: it was typed outside any field, as a password is by one who has missed its field.
   */
  mayBeIdle?: 'focus' | 'tab' | 'blank' | 'stray' | undefined;
  /** How many requests had been sent before it. */
  sent?: number;
}

/** Screens can be large, and only the latest actions are ever revised. */
const SCREENS_KEPT = 30;

export interface Written {
  steps: Step[];
  /** Each with the number of steps that come before it. */
  checks: { after: number; oracle: Oracle }[];
}

export class Transcript {
  readonly actions: Action[] = [];
  readonly #context: WalkContext;

  constructor(context: WalkContext) {
    this.#context = context;
  }

  get last(): Action | undefined {
    return this.actions.at(-1);
  }

  add(action: Action): Action {
    this.dropIdleBefore(action);
    this.actions.push(Object.assign(action, { sent: this.#context.activity.requests.length }));
    const old = this.actions.at(-SCREENS_KEPT);
    if (old) old.screen = undefined;
    return action;
  }

  /** Drops the last actions if they only led up to `next`, which names its own target. */
  dropIdleBefore(next: Action): void {
    while (this.last && this.#isIdle(this.last, next)) this.actions.pop();
  }

  #isIdle({ mayBeIdle, screen, sent }: Action, next: Action): boolean {
    if (!mayBeIdle || !screen || !next.screen || !next.node) return false;
    if (mayBeIdle === 'stray') return next.node.field !== undefined && fingerprint(screen) === fingerprint(next.screen);
    if (mayBeIdle === 'blank')
      return sent === this.#context.activity.requests.length && fingerprint(screen) === fingerprint(next.screen);
    // What has appeared since, such as a field's list or a grid's next editor, may be the doing of that action.
    if (!treeOf(screen).byRef(next.node.ref)) return false;
    // A field may enable its button only once it is left.
    const leavesField = mayBeIdle === 'tab' && this.actions.at(-2)?.entry !== undefined;
    return !leavesField || next.node.field !== undefined || !treeOf(screen).byRef(next.node.ref)?.disabled;
  }

  /** The entry for a field that was filled in since the last step of another kind. */
  openEntry(node: ScreenNode): Action | undefined {
    const since = this.actions.findLastIndex(({ entry }) => !entry);
    return this.actions.slice(since + 1).find((action) => action.node?.ref === node.ref);
  }

  /** The steps as a trail holds them. Fields that were filled in one after another share a step. */
  write(values: TypedValues): Written {
    const written: Written = { steps: [], checks: [] };
    const { steps, checks } = written;
    for (const { entry } of this.actions) if (entry) values.protect(entry.value, entry.field);
    for (const { step, entry, check } of this.actions) {
      const last = checks.at(-1)?.after === steps.length ? undefined : steps.at(-1);
      if (check?.oracle) checks.push({ after: steps.length, oracle: check.oracle });
      else if (entry && entry.value !== entry.before) {
        const earlier = last?.fill ? listEntries(steps.pop()?.fill ?? {}) : [];
        const value = values.templateFor(entry.value, entry.field);
        steps.push({ fill: compactEntries([...earlier, { target: entry.target, value }]) });
      } else if (step) steps.push({ ...step });
    }
    const keys = { label: 'keys', isSecret: false, permits: {} };
    for (const step of steps) if (step.type) step.type = values.templateFor(step.type, keys);
    return written;
  }
}
