import { FoldedText } from '../../../drivers/guard/phrases.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { isField, isPressable, isToggle } from '../../../drivers/screen/tree.ts';
import type { Target } from '../../../manifests/target.ts';
import { actionKind, compactEntries, listEntries, type Step } from '../../../manifests/trail.ts';
import { maxBy } from '../search/collections.ts';
import { formsOn } from '../search/forms.ts';
import { type Control, type PageModel, wordsOfAddress } from '../search/page-model.ts';
import { has, LABELS, overlap, similarity, wordsOf } from '../search/words.ts';
import { fitOf, MIN_FIT } from './filling.ts';
import { FIELD_ACTIONS, namesIn, targetsOf, textOfTarget } from './hints.ts';
import type { IntentProgress } from './intent-progress.ts';
import { contextOf, isRisky, mayUse } from './safety.ts';
import { TASKS } from './tasks.ts';
import { createValue, withData } from './values.ts';

/** Lists of phrases that mean the same on a control. */
const SYNONYMS = [
  ...Object.values(TASKS).flatMap(({ actionLabels, navLabels = [] }) => [actionLabels, ...navLabels]),
  ...[TASKS.buy.verbs, LABELS.proceed, LABELS.confirm, LABELS.dismiss],
];
const SKIPPABLE_LABELS = [LABELS.proceed, LABELS.dismiss, LABELS.menu, ...(TASKS.buy.navLabels ?? [])].join(',');
const MIN_RESEMBLANCE = 0.5;

const isFound = (target: Target, page: PageModel, { prompt }: IntentProgress, use: 'fill' | 'press'): boolean =>
  findTargets(page.view.screen, withData(target, prompt.data), use).length === 1;

/** Whether each of a step's targets matches exactly one node. */
export function fitsAsWritten(step: Step, page: PageModel, progress: IntentProgress): boolean {
  const use = FIELD_ACTIONS.some((kind) => step[kind]) ? 'fill' : 'press';
  return targetsOf(step).every((target) => isFound(target, page, progress, use));
}

function renamedControl(target: Target, step: Step, page: PageModel, progress: IntentProgress): Control | undefined {
  const { within, ...own } = withData(typeof target === 'string' ? { name: target } : target, progress.prompt.data);
  const name = namesIn(own).join(' ');
  const [wording, words, beside] = [new FoldedText(name), wordsOf(name), wordsOf(namesIn(within).join(' '))];
  const meanings = SYNONYMS.filter((phrases) => has(wording, phrases));
  const filledForms = new Set(page.nodes.flatMap(({ form, value, field }) => (value && !field?.options ? [form] : [])));
  // A renamed control may gain or lose words. A swapped word means another thing: "white mug" for "blue mug".
  const resemblance = (control: Control): number =>
    Math.max(
      overlap(control.words, words) === 1 || overlap(words, control.words) === 1
        ? 0.3 + 0.7 * Math.min(similarity(control.words, words), similarity(words, control.words))
        : 0,
      control.url ? 0.8 * similarity(wordsOfAddress(control.url), words) : 0,
    ) +
    (meanings.some((phrases) => has(control.wording, phrases)) ? 0.6 : 0) +
    (control.node.submits && filledForms.has(control.node.form) && progress.activeForm ? 0.6 : 0) +
    (own.role === control.node.role ? 0.1 : 0);
  const isSuited = ({ node, url }: Control): boolean =>
    (step.check || step.uncheck ? isToggle(node) : isPressable(node) && !isField(node)) &&
    !node.disabled &&
    (!url || progress.prompt.allows(url));
  const [best, second] = page.controls
    .filter((control) => isSuited(control) && (!isRisky(control, progress) || has(wording, LABELS.risky)))
    .map((control) => ({ control, score: resemblance(control) }))
    .filter(
      ({ control, score }) =>
        score >= MIN_RESEMBLANCE && (beside.length === 0 || overlap(beside, contextOf(control, page)) === 1),
    )
    .sort((a, b) => b.score - a.score);
  const isTied = best && second?.score === best.score && (!best.control.url || best.control.url !== second.control.url);
  return best && !isTied && mayUse(best.control, page, progress) ? best.control : undefined;
}

/** Replaces each missing target with the control that clearly took its place, if there is one. */
export function repairStep(step: Step, page: PageModel, progress: IntentProgress): Step | undefined {
  const kind = actionKind(step);
  const fieldAction = FIELD_ACTIONS.find((each) => each === kind);
  if (!fieldAction) {
    const [target] = targetsOf(step);
    const control = target && renamedControl(target, step, page, progress);
    return control ? { [kind]: page.targetFor(control, step.check || step.uncheck ? 'toggle' : 'press') } : undefined;
  }
  const entries = listEntries(step[fieldAction] ?? {});
  const taken = new Set(
    entries.flatMap(({ target }) => findTargets(page.view.screen, withData(target, progress.prompt.data), 'fill')),
  );
  const fields = formsOn(page).flatMap((form) => form.fields);
  const renamed = entries.flatMap((entry) => {
    if (isFound(entry.target, page, progress, 'fill')) return [entry];
    const known = progress.values.find(({ template }) => template === entry.value);
    const value = createValue(textOfTarget(entry.target), entry.value, known ? known.text : entry.value, known?.kind);
    value.names.push(...(known?.names ?? []));
    value.category ??= known?.category;
    const free = fields.filter((each) => !taken.has(each.node) && fitOf(each, value) >= MIN_FIT);
    const field = maxBy(free, (each) => fitOf(each, value));
    if (field) taken.add(field.node);
    return field ? [{ ...entry, target: page.targetFor(field, fieldAction === 'upload' ? fieldAction : 'fill') }] : [];
  });
  return renamed.length > 0 ? { [fieldAction]: compactEntries(renamed) } : undefined;
}

/** A navigation click may be skipped, as its page may have left the flow. A choice or an entry never is. */
export function mayBeSkipped({ click }: Step): boolean {
  if (click === undefined || (typeof click === 'object' && click.within)) return false;
  const isNavigation = has(new FoldedText(namesIn(click).join(' ')), SKIPPABLE_LABELS);
  return isNavigation && !has(new FoldedText(textOfTarget(click)), '^add, add to');
}
