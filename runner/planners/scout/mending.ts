import { describeStep } from '../../../drivers/actions/perform.ts';
import { Wording } from '../../../drivers/guard/phrases.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { isField, isPressable, isToggle } from '../../../drivers/screen/tree.ts';
import { describeTarget, type Target } from '../../../manifests/target.ts';
import { actionKind, compactEntries, listEntries, type Step } from '../../../manifests/trail.ts';
import type { GoalPrompt } from '../planner.ts';
import { type Control, type PageModel, wordsOfAddress } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import { fitOf, MIN_FIT } from './filling.ts';
import { formsOn } from './forms.ts';
import { namesIn } from './leads.ts';
import { targetFor } from './move.ts';
import { contextOf, isRisky, mayUse } from './restraint.ts';
import type { Search } from './search.ts';
import { CONTROLS, TASKS } from './tasks.ts';
import { valueCalled, writtenOut } from './values.ts';
import { has, likeness, share, wordsOf } from './words.ts';

const POINTED = ['click', 'doubleClick', 'hover', 'check', 'uncheck', 'waitFor'] as const;
const ENTERED = ['fill', 'select', 'upload'] as const;
/** Lists of phrases that mean the same on a control. */
const SYNONYMS = [
  ...Object.values(TASKS).flatMap(({ does, ways = [] }) => [does, ...ways]),
  ...[TASKS.buy.says, CONTROLS.onward, CONTROLS.confirm, CONTROLS.dismiss],
];
const MIN_RESEMBLANCE = 0.5;

function targetsOf(step: Step): Target[] {
  return [
    ...POINTED.flatMap((kind) => step[kind] ?? []),
    ...ENTERED.flatMap((kind) => listEntries(step[kind] ?? {}).map(({ target }) => target)),
  ];
}

const isFound = (target: Target, page: PageModel, { prompt }: Agenda, use: 'fill' | 'press'): boolean =>
  findTargets(page.view.screen, writtenOut(target, prompt.data), use).length === 1;

/** Whether each of a step's targets is on the screen, once. */
function fitsAsWritten(step: Step, page: PageModel, agenda: Agenda): boolean {
  const use = ENTERED.some((kind) => step[kind]) ? 'fill' : 'press';
  return targetsOf(step).every((target) => isFound(target, page, agenda, use));
}

function renamedControl(target: Target, step: Step, page: PageModel, agenda: Agenda): Control | undefined {
  const { within, ...own } = writtenOut(typeof target === 'string' ? { name: target } : target, agenda.prompt.data);
  const name = namesIn(own).join(' ');
  const [wording, words, beside] = [new Wording(name), wordsOf(name), wordsOf(namesIn(within).join(' '))];
  const meanings = SYNONYMS.filter((phrases) => has(wording, phrases));
  const filledForms = new Set(page.nodes.flatMap(({ form, value, field }) => (value && !field?.options ? [form] : [])));
  // A name may grow or shrink. One with a word exchanged is another thing: the white mug for the blue.
  const resemblance = (control: Control): number =>
    Math.max(
      share(control.words, words) === 1 || share(words, control.words) === 1
        ? 0.3 + 0.7 * Math.min(likeness(control.words, words), likeness(words, control.words))
        : 0,
      control.url ? 0.8 * likeness(wordsOfAddress(control.url), words) : 0,
    ) +
    (meanings.some((phrases) => has(control.wording, phrases)) ? 0.6 : 0) +
    (control.node.submits && filledForms.has(control.node.form) && agenda.activeForm ? 0.6 : 0) +
    (own.role === control.node.role ? 0.1 : 0);
  const isSuited = ({ node, url }: Control): boolean =>
    (step.check || step.uncheck ? isToggle(node) : isPressable(node) && !isField(node)) &&
    !node.disabled &&
    (!url || agenda.prompt.allows(url));
  const [best, second] = page.controls
    .filter((control) => isSuited(control) && (!isRisky(control, agenda) || has(wording, CONTROLS.risky)))
    .map((control) => ({ control, score: resemblance(control) }))
    .filter(
      ({ control, score }) =>
        score >= MIN_RESEMBLANCE && (beside.length === 0 || share(beside, contextOf(control, page)) === 1),
    )
    .sort((a, b) => b.score - a.score);
  const isTied = best && second?.score === best.score && (!best.control.url || best.control.url !== second.control.url);
  return best && !isTied && mayUse(best.control, page, agenda) ? best.control : undefined;
}

/** The step with each lost target replaced by the control that has taken its place, if there plainly is one. */
function mended(step: Step, page: PageModel, agenda: Agenda): Step | undefined {
  const kind = actionKind(step);
  const entered = ENTERED.find((each) => each === kind);
  if (!entered) {
    const [target] = targetsOf(step);
    const control = target && renamedControl(target, step, page, agenda);
    return control ? { [kind]: targetFor(page, control, step.check || step.uncheck ? 'toggle' : 'press') } : undefined;
  }
  const entries = listEntries(step[entered] ?? {});
  const taken = new Set(
    entries.flatMap(({ target }) => findTargets(page.view.screen, writtenOut(target, agenda.prompt.data), 'fill')),
  );
  const fields = formsOn(page).flatMap((form) => form.fields);
  const renamed = entries.flatMap((entry) => {
    if (isFound(entry.target, page, agenda, 'fill')) return [entry];
    const known = agenda.values.find(({ template }) => template === entry.value);
    const value = valueCalled(describeTarget(entry.target), entry.value, known ? known.text : entry.value, known?.kind);
    value.names.push(...(known?.names ?? []));
    value.subject ??= known?.subject;
    const [field] = fields
      .filter((each) => !taken.has(each.node) && fitOf(each, value) >= MIN_FIT)
      .sort((a, b) => fitOf(b, value) - fitOf(a, value));
    if (field) taken.add(field.node);
    return field ? [{ ...entry, target: targetFor(page, field, entered === 'upload' ? entered : 'fill') }] : [];
  });
  return renamed.length > 0 ? { [entered]: compactEntries(renamed) } : undefined;
}

/** A page may have been dropped from the flow. A step that chooses or enters something is never left out. */
function mayBeLeftOut({ click }: Step): boolean {
  if (click === undefined || (typeof click === 'object' && click.within)) return false;
  return (
    has(
      new Wording(namesIn(click).join(' ')),
      [CONTROLS.onward, CONTROLS.dismiss, CONTROLS.menu, ...(TASKS.buy.ways ?? [])].join(','),
    ) && !has(new Wording(describeTarget(click)), '^add, add to')
  );
}

/** Follows what is left of a trail, mending, leaving out or searching for a step that no longer fits. Says whether it got to the end. */
export async function followTrail(
  search: Search,
  { done, remaining }: NonNullable<GoalPrompt['handover']>,
): Promise<boolean> {
  const { agenda } = search;
  for (const step of done) agenda.noteTrailStep(describeStep(step));
  for (let index = 0; index < remaining.length; ) {
    const [step, next] = remaining.slice(index) as [Step, Step?];
    const { page } = search;
    const fitting = fitsAsWritten(step, page, agenda) ? step : mended(step, page, agenda);
    // The trail has already waited for the step that drifted.
    const result = fitting && (await search.follow(fitting, index > 0 && !step.optional));
    if (result?.write === 'rejected') return false;
    const isGone =
      !result && mayBeLeftOut(step) && next !== undefined && !next.press && fitsAsWritten(next, page, agenda);
    if ((result && !result.error) || step.optional || isGone) index += 1;
    else {
      agenda.seek(step);
      await search.checkOracles();
      if (!(await search.advance())) return false;
    }
  }
  agenda.seek(undefined);
  await search.checkOracles();
  return true;
}
