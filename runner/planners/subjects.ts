import type { WalkContext } from '../../drivers/actions/context.ts';
import type { Found } from '../../drivers/actions/locate.ts';
import { describeStep, targetsOf } from '../../drivers/actions/perform.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { findTargets } from '../../drivers/screen/targets.ts';
import { descendants, focusedNode, isControl, isField, nameOf, textOf, treeOf } from '../../drivers/screen/tree.ts';
import { anchorsOf, namesItem, nearestTo } from '../../drivers/screen/within.ts';
import { type Cause, WalkError } from '../../evidence/causes.ts';
import type { Goal } from '../../manifests/goals.ts';
import type { Target } from '../../manifests/target.ts';
import { fillTemplate, mapStrings } from '../../manifests/template.ts';
import { listEntries, type Step } from '../../manifests/trail.ts';
import type { Handover } from './planner.ts';
import { intentOf } from './recording.ts';
import { asksToCommit, isRewording, meaningOf, nameIn, ownWordsOf, singular } from './rewording.ts';

const ITEM_ROLES = new Set(['row', 'listitem', 'article']);

/** The text by which a target names its row or card. A dialog or a menu is only where a control is. */
export function itemIn(target: Target | undefined): string {
  const within = typeof target === 'object' ? target.within : undefined;
  return typeof within === 'object' && within.role && !ITEM_ROLES.has(within.role) && within.role !== 'heading'
    ? ''
    : nameIn(within);
}

/** Whether a control belongs to the row, card or page of this item. */
export function isControlOf(item: string, { screen, node }: Found): boolean {
  const tree = treeOf(screen);
  const anchors = anchorsOf(screen, item).filter((anchor) => namesItem(textOf(anchor) || nameOf(anchor), item));
  const alike = tree.nodes.filter((other) => other.role === node.role && nameOf(other) === nameOf(node));
  return nearestTo(tree, anchors, alike, item).includes(node);
}

/** The texts of the row or card that a control is in, less the captions of its buttons. */
function itemTextsAround({ screen, node }: Found): string[] {
  const tree = treeOf(screen);
  const isCard = (outer: ScreenNode): boolean =>
    outer.shape !== undefined &&
    !descendants(outer).some(isField) &&
    (tree.parentOf(outer)?.children ?? []).some(
      (other) =>
        other !== outer &&
        other.shape === outer.shape &&
        descendants(other).some((inner) => nameOf(inner) === nameOf(node)),
    );
  const textsIn = (inner: ScreenNode): string[] =>
    inner === node || inner.role === 'button'
      ? []
      : inner.role === 'text'
        ? [textOf(inner)]
        : (inner.children ?? []).flatMap(textsIn);
  const item = tree.closest(node, (outer) => outer !== node && (ITEM_ROLES.has(outer.role) || isCard(outer)));
  return item ? textsIn(item).filter(Boolean) : [];
}

function driftAt(step: Step, reason: string): Cause {
  const rule = 'Healing never changes what a purchase, a deletion or a sign-up applies to.';
  const message = `The trail has drifted, and healing it ended at "${describeStep(step)}". ${reason} ${rule}`;
  return { code: 'trail_drifted', message };
}

function refuse(cause: Cause | undefined): void {
  if (cause) throw new WalkError(cause.code, cause.message);
}

/** Something that a trail's step acts on: a row, a product, a numbered thing or a choice. */
interface Subject {
  text: string;
  /** It is the target's `within`, and not words of its name. */
  isItem: boolean;
  step: Step;
  /** The index of that step in the trail. */
  at: number;
  /** `opened`: a link has led to it, which going elsewhere undoes. */
  state: 'missing' | 'opened' | 'chosen';
}

/**
 * Keeps a planner that heals a trail from changing what a guarded action applies to. Such an action must wait until the
 * walk has acted on every subject that the trail names before it, and no button of another row may be used.
 */
export class SubjectCheck {
  readonly #context: WalkContext;
  readonly #remaining: readonly Step[];
  readonly #intentWords: ReadonlySet<string>;
  readonly #subjects: Subject[];
  /** The index of the trail's guarded step, as far as its wording tells. */
  readonly #commitAt: number;

  constructor({ done, remaining }: Handover, goal: Goal, context: WalkContext) {
    this.#context = context;
    this.#remaining = remaining;
    this.#intentWords = new Set(meaningOf(intentOf(goal, context)).map(singular));
    const lastClick = done.findLastIndex(({ click }) => click);
    this.#subjects = [...done, ...remaining].flatMap((step, at) =>
      this.#subjectsOf(step).map((subject): Subject => {
        const state = at >= done.length ? 'missing' : at === lastClick && !subject.isItem ? 'opened' : 'chosen';
        return { ...subject, step, at, state };
      }),
    );
    const commit = remaining.findIndex(({ click }) => asksToCommit(nameIn(click)));
    this.#commitAt = commit < 0 ? Infinity : done.length + commit;
  }

  /** Checks the steps that name no target, and the commits that the guard knows only by their request. */
  beforeStep(step: Step, screen: Screen): void {
    this.#context.guard.objectToCommit = () => this.#missingSubject(step);
    const mayActivate = /enter|return|space|^\s$/i.test(step.press ?? '') || /\s/.test(step.type ?? '');
    const focused = mayActivate ? focusedNode(screen) : undefined;
    if (focused) this.#admit(step, { screen, node: focused });
    const accepted = step.dialog && step.dialog !== 'dismiss' ? screen.dialog : undefined;
    if (accepted && this.#context.guard.recogniseAccepting(accepted.message).length > 0) this.#requireSubjects(step);
  }

  beforeUse(step: Step, { screen, node }: Found): void {
    const control = treeOf(screen).closest(node, isControl) ?? node;
    const isActivation = step.click ?? step.doubleClick ?? step.rightClick ?? step.check ?? step.uncheck ?? step.drag;
    if (isActivation && !isField(control)) this.#admit(step, { screen, node: control });
    else this.#noteUse(step, { screen, node: control }, step.hover ? 'opened' : 'chosen');
  }

  afterStep(step: Step, before: Screen, after: Screen, hasWritten: boolean): void {
    const values = listEntries(step.select ?? step.fill ?? {}).map(({ value }) => this.#withData(value));
    const hasLeft = before.url !== after.url && !this.#isInTrail(step);
    for (const subject of this.#subjects) {
      if (step.select && values.some((value) => this.#says(value, subject))) subject.state = 'chosen';
      // A box that was ticked already is never aimed at.
      if (step.check && this.#isSameStep(subject.step, step)) subject.state = 'chosen';
      if (subject.state !== 'opened') continue;
      if (hasWritten) subject.state = 'chosen';
      else if (hasLeft && !this.#isPageOf(subject, after)) subject.state = 'missing';
    }
  }

  #admit(step: Step, found: Found): void {
    const { screen, node } = found;
    const isGuarded = this.#context.guard.recognise(screen, node).length > 0;
    const isOwn = this.#noteUse(step, found, node.url && !isGuarded ? 'opened' : 'chosen');
    const picksItem = isGuarded || node.role === 'button' || node.role === 'checkbox';
    const texts = picksItem && !isOwn && !this.#isUsedByTrail(found) ? itemTextsAround(found) : [];
    const [title] = texts.filter((text) => /\p{L}/u.test(text));
    const isNamed = meaningOf(title ?? '').every((word) => this.#intentWords.has(singular(word)));
    if (!isNamed && (isGuarded || this.#subjects.length > 0))
      refuse(driftAt(step, `It acts on "${title}", which the trail does not.`));
    if (isGuarded) this.#requireSubjects(step);
  }

  /** Marks the subjects that a control stands for, and says whether there are any. */
  #noteUse(step: Step, found: Found, state: Subject['state']): boolean {
    const texts = itemTextsAround(found);
    const own = this.#subjects.filter(
      (subject) =>
        this.#isSameStep(subject.step, step) ||
        this.#says(nameOf(found.node) || textOf(found.node), subject) ||
        (subject.isItem ? isControlOf(subject.text, found) : texts.some((text) => this.#says(text, subject))),
    );
    for (const subject of own) if (subject.state !== 'chosen') subject.state = state;
    return own.length > 0;
  }

  #missingSubject(step: Step): Cause | undefined {
    const missing = this.#subjects.find(({ state, at }) => state === 'missing' && at <= this.#commitAt);
    return missing && driftAt(step, `The trail acts on "${missing.text}", and this walk has not.`);
  }

  #requireSubjects(step: Step): void {
    refuse(this.#missingSubject(step));
  }

  #subjectsOf(step: Step): Pick<Subject, 'text' | 'isItem'>[] {
    if (step.optional || step.waitFor || step.scroll) return [];
    const isNamed = (text: string): boolean => ownWordsOf(text).every((word) => this.#intentWords.has(singular(word)));
    const names = [step.click, step.doubleClick, step.rightClick, step.check].map(nameIn);
    const choices = listEntries(step.select ?? {}).map(({ value }) => this.#withData(value));
    const named = [
      ...names
        .filter((name) => name.includes('{{') || /\p{L} #?\d+$/u.test(name) || isNamed(name))
        .map((name) => this.#withData(name)),
      ...choices.filter(isNamed),
    ];
    return [
      ...targetsOf(step).map((target) => ({ text: this.#withData(itemIn(target)), isItem: true })),
      ...named.map((text) => ({ text: ownWordsOf(text).join(' '), isItem: false })),
    ].filter(({ text }) => text !== '');
  }

  /** Whether a label names the subject, with no other word but common ones and those of the intent. */
  #says(label: string, { text }: Subject): boolean {
    const [words, wanted] = [ownWordsOf(label), ownWordsOf(text)];
    const isExpected = (word: string): boolean => wanted.includes(word) || this.#intentWords.has(singular(word));
    return (
      wanted.length > 0 && wanted.every((word) => words.includes(word)) && (/\d/.test(text) || words.every(isExpected))
    );
  }

  #isPageOf(subject: Subject, screen: Screen): boolean {
    const tree = treeOf(screen);
    const isListed = (node: ScreenNode): unknown =>
      tree.closest(node, ({ role }) => role === 'link' || ITEM_ROLES.has(role));
    return tree.nodes.some((node) => node.role === 'text' && this.#says(textOf(node), subject) && !isListed(node));
  }

  #isSameStep(one: Step, other: Step): boolean {
    return this.#withData(JSON.stringify(one)) === this.#withData(JSON.stringify(other));
  }

  /** Whether the rest of the trail has this step, in these words or others. */
  #isInTrail(step: Step): boolean {
    return this.#remaining.some(
      (other) => this.#isSameStep(other, step) || isRewording(nameIn(other.click), nameIn(step.click)),
    );
  }

  #isUsedByTrail(found: Found): boolean {
    return this.#remaining.flatMap(targetsOf).some((target) => {
      const matches = findTargets(
        found.screen,
        mapStrings(target, (text) => this.#withData(text)),
      );
      return matches.length === 1 && matches[0] === found.node;
    });
  }

  /** A secret, or a value that has not been captured yet, is left out. */
  #withData(template: string): string {
    const values = this.#context.data.describe();
    return fillTemplate(template, (name) => values[name]?.value ?? '').trim();
  }
}
