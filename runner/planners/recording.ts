import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Found } from '../../drivers/actions/locate.ts';
import { rewriteStep } from '../../drivers/actions/perform.ts';
import { durableTarget, type TextRules } from '../../drivers/screen/durable.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets, type TargetUse } from '../../drivers/screen/targets.ts';
import { phrasePattern } from '../../drivers/screen/text.ts';
import { descendants, textOf, treeOf } from '../../drivers/screen/tree.ts';
import type { Goal } from '../../manifests/goals.ts';
import { joinPointerTarget, type PointerTarget, splitPointerTarget, type Target } from '../../manifests/target.ts';
import { fillTemplate } from '../../manifests/template.ts';
import { type ActionKind, actionKind, type Step } from '../../manifests/trail.ts';

const CONSENT_TEXT =
  /\b(use|uses|using|accept|allow|reject|nutz\w+|verwende\w+|utili[sz]\w+|usa\w*|gebruik\w*)\b[^.]{0,60}\bcookies\b|cookies? (policy|settings|preferences|consent|akzeptieren)/i;
/** From a button, through its row of buttons, to the banner. */
const BANNER_LEVELS = 4;

/** The kinds of step whose value is one target, and what that target must suit. */
export const TARGET_USES: Partial<Record<ActionKind, TargetUse>> = {
  click: 'press',
  doubleClick: 'point',
  rightClick: 'point',
  hover: 'point',
  check: 'toggle',
  uncheck: 'toggle',
};

export interface RecordingRules extends TextRules {
  /** As `generalise`, for what is typed, in which letter case matters. */
  generaliseValue(text: string): string;
}

/** The goal's intent, with the values of its plain data written in. */
export function intentOf({ intent = '' }: Goal, { data }: WalkContext): string {
  const values = data.describe();
  return fillTemplate(intent, (name) => values[name]?.value ?? '');
}

export function textRulesFor(goal: Goal, context: WalkContext): RecordingRules {
  const { data, privacy } = context;
  const generaliseValue = (text: string): string => data.generalise(text);
  // All rows of a matrix share one trail, so a row's word is replaced in any letter case, and however short it is.
  const rowWords = Object.keys(goal.matrix ?? {}).flatMap((name) => {
    const value = data.text(`{{${name}}}`);
    return /\p{L}/u.test(value) ? [{ name, pattern: phrasePattern(value) }] : [];
  });
  const generalise = (text: string): string =>
    rowWords.reduce(
      (left, { name, pattern }) =>
        left.replace(/\{\{.*?\}\}|[^{]+/g, (part) =>
          part.startsWith('{{') ? part : part.replace(pattern, `{{${name}}}`),
        ),
      generaliseValue(text),
    );
  return {
    generalise,
    generaliseValue,
    isPublic: (text) => !text.includes('{{') && privacy.redactor.text(generalise(text)) === generalise(text),
    intent: intentOf(goal, context),
  };
}

/** Names the goal's data where a planner wrote out its values. */
export function generaliseStep(step: Step, { generalise, generaliseValue }: RecordingRules): Step {
  return rewriteStep(step, { target: (target) => generaliseTarget(target, generalise), text: generaliseValue });
}

/** Roles, selectors and ids are not prose, so data is not looked for in them. */
function generaliseTarget(target: Target, generalise: (text: string) => string): Target {
  if (typeof target === 'string') return generalise(target);
  const { name, within } = target;
  return {
    ...target,
    ...(name && {
      name: typeof name === 'string' ? generalise(name) : { ...name, contains: generalise(name.contains) },
    }),
    ...(within && { within: generaliseTarget(within, generalise) }),
  };
}

/** The target that a trail holds for a node. */
export function recordedTarget(
  { screen, node }: Found,
  use: TargetUse,
  context: WalkContext,
  rules: TextRules,
): Target {
  // This teaches the redactor the secrets on the screen, which `isPublic` then keeps out of the target.
  context.privacy.secretNodes(screen);
  return generaliseTarget(durableTarget(screen, node, use, rules), rules.generalise);
}

/** The containers around a node that read as a cookie banner. */
export function consentBannersAround(screen: Screen, node: ScreenNode): ScreenNode[] {
  return treeOf(screen)
    .pathToRoot(node)
    .slice(0, -1)
    .slice(0, BANNER_LEVELS)
    .filter(
      (outer) => CONSENT_TEXT.test(textOf(outer)) && !descendants(outer).some(({ value }) => value !== undefined),
    );
}

/** A step that was done. */
interface TakenStep {
  step: Step;
  before: Screen;
  after: Screen;
  changed: boolean;
  /** What it acted on, if the planner may have named that more loosely than a trail should. */
  target: Found | undefined;
}

/** Adds a planner's steps to a trail, in the form in which they replay. */
export class StepRecorder {
  readonly #trail: Step[];
  readonly #context: WalkContext;
  readonly #rules: TextRules;
  /** The last step, if it was a click that changed nothing. It is kept, because it may have moved the focus. */
  #lostClick: Step | undefined;

  constructor(trail: Step[], context: WalkContext, rules: TextRules) {
    this.#trail = trail;
    this.#context = context;
    this.#rules = rules;
  }

  add(taken: TakenStep): Step {
    let step = this.#withDurableTarget(taken);
    // Two plain clicks would send twice on a day when the first one works.
    const isRetry =
      taken.changed &&
      this.#trail.at(-1) === this.#lostClick &&
      JSON.stringify(step) === JSON.stringify(this.#lostClick);
    if (isRetry) this.#trail.pop();
    if (isRetry) step = { ...step, retry: true };
    if (this.#answeredConsent(taken)) step = { ...step, optional: true };
    this.#trail.push(step);
    this.#lostClick = step.click && !taken.changed ? step : undefined;
    return step;
  }

  /** A label that a model typed says nothing of its row, and may hold a count. */
  #withDurableTarget({ step, target }: TakenStep): Step {
    const kind = actionKind(step);
    const use = TARGET_USES[kind];
    if (!target || !use) return step;
    const { target: written, options } = splitPointerTarget(step[kind] as PointerTarget);
    const isOnlyName = options.with && typeof written === 'object' && Object.keys(written).length === 1;
    const label = isOnlyName ? written.name : written;
    // At a point, what was acted on may be a part of the target.
    if (typeof label !== 'string' || options.at) return step;
    const durable = recordedTarget(target, use, this.#context, this.#rules);
    const isBetter = typeof durable === 'object' && durable.nth === undefined && (durable.within || /\d/.test(label));
    return isBetter ? { ...step, [kind]: joinPointerTarget(durable, options) } : step;
  }

  /** Whether a click answered a cookie banner, which then closed. Such a step is optional, because the banner may not come. */
  #answeredConsent({ step, before, after }: TakenStep): boolean {
    if (!step.click || before.url !== after.url) return false;
    const [node] = findTargets(before, this.#context.data.forMatching(step.click), 'press');
    return node !== undefined && consentBannersAround(before, node).some(({ ref }) => !treeOf(after).byRef(ref));
  }
}
