import { isToggle, textOf } from '../../../drivers/screen/tree.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import type { Agenda } from './agenda.ts';
import type { Errand } from './errands.ts';
import { ALSO_TAKES, NO_CHOICE, SECRET_SUBJECTS, STAND_INS, SUBJECTS } from './field-conventions.ts';
import { type Form, type FormField, shownIn } from './forms.ts';
import { CONTROLS } from './tasks.ts';
import type { Value } from './values.ts';
import { has, likeness, share, without, wordsOf } from './words.ts';

/** What goes into one field. With no `value`, the template is a stand-in. */
export interface Entry {
  field: FormField;
  template: string;
  value?: Value;
}

/** Below this, a key and a label only share a word by chance. */
export const MIN_FIT = 0.45;
const REPEATS = 'confirm*, repeat, retype, re type, re enter, again, verify';
const RENEWED = wordsOf('new renamed edited updated changed');

const optionFor = ({ node }: FormField, text: string): string | undefined => {
  const options = node.field?.options ?? [];
  const wanted = wordsOf(text);
  return (
    options.find((option) => option.toLowerCase() === text.toLowerCase()) ??
    options.find((option) => share(wanted, wordsOf(option)) === 1)
  );
};

/** How surely a value belongs in a field. */
export function fitOf(field: FormField, value: Value): number {
  const { subject, names, node } = field;
  if ((value.kind === 'file') !== (node.field?.type === 'file')) return 0;
  if (subject === 'search' && value.subject !== subject) return 0;
  const byName = Math.max(
    0,
    ...names.flatMap((name) => value.names.map((own) => likeness(own, name) * (share(own, name) < 1 ? 0.8 : 1))),
  );
  const isSecretField = node.sensitive || (subject !== undefined && SECRET_SUBJECTS.includes(subject));
  if (value.text === undefined && !isSecretField && byName < 1) return 0;
  if (node.field?.options)
    return value.text && optionFor(field, value.text)
      ? MIN_FIT + byName + Number(subject !== undefined && subject === value.subject)
      : 0;
  if (value.kind === 'file' || (value.kind === 'date' && node.field?.type === 'date')) return MIN_FIT + byName;
  if (!subject || !value.subject)
    return node.field?.type === 'password' && value.text !== undefined && byName < 1 ? 0 : byName;
  if (subject === value.subject) return 1 + byName / 2;
  const place = ALSO_TAKES[subject]?.indexOf(value.subject) ?? -1;
  return place < 0 ? 0 : 0.7 - place / 20;
}

/** The goal's values for a form's fields, surest first. A value that has been used goes only into an empty field. */
export function entriesFor(form: Form, agenda: Agenda): Entry[] {
  const pairs = form.fields.flatMap((field) =>
    agenda.values
      .filter(
        (value) =>
          agenda.isDue(value) && (!value.isUsed || agenda.filled.has(field.key) || NO_CHOICE.test(shownIn(field))),
      )
      .map((value) => ({ field, value, fit: fitOf(field, value) }))
      .filter((pair) => pair.fit >= MIN_FIT)
      .map((pair) => ({ ...pair, fit: pair.fit - (pair.value.isUsed && !agenda.filled.has(field.key) ? 0.35 : 0) })),
  );
  const chosen = new Map<FormField, Value>();
  for (const { field, value } of pairs.sort((a, b) => b.fit - a.fit)) {
    const holder = [...chosen].find(([, other]) => other === value)?.[0];
    const mayShare =
      holder &&
      holder.subject === field.subject &&
      (field.subject !== undefined || has(field.wording, REPEATS)) &&
      !holder.subject?.match(/name|title|body/);
    if (!chosen.has(field) && (!holder || mayShare)) chosen.set(field, value);
  }
  return form.fields.flatMap((field) => {
    const value = chosen.get(field);
    const option = value?.text && optionFor(field, value.text);
    return value ? [{ field, value, template: option && option !== value.text ? option : value.template }] : [];
  });
}

/** The value that an errand would type into the one field that it finds, whatever that is called. */
export function looseValue(errand: Errand, agenda: Agenda): Value | undefined {
  const isFree = (value: Value): boolean => !value.isUsed && value.text !== undefined && value.kind !== 'file';
  if (errand.task === 'search')
    return (
      errand.values[0] ??
      agenda.values.find(({ subject }) => subject === 'search') ??
      agenda.values.find((value) => isFree(value) && !value.subject)
    );
  if (errand.values.length > 0 && errand.task !== 'edit') return errand.values.find(isFree);
  const unnamed = agenda.values.filter(
    (value) =>
      isFree(value) &&
      (!value.subject || /^(name|title|body)$/.test(value.subject)) &&
      !agenda.errands.some(({ values }) => values.includes(value)),
  );
  const isRenewed = ({ names }: Value): boolean => share(RENEWED, names[0] ?? []) > 0;
  if (errand.task === 'edit') return errand.values.findLast(isFree) ?? unnamed.find(isRenewed) ?? unnamed[0];
  return unnamed.find((value) => !isRenewed(value)) ?? unnamed[0];
}

/** A plain value that a field is likely to accept. */
export function standInFor(field: FormField): string | undefined {
  const details = field.node.field;
  const subject = field.subject && SUBJECTS[field.subject];
  const standIn = subject ? ('standIn' in subject ? subject.standIn : undefined) : STAND_INS[details?.type ?? ''];
  return details?.options
    ? ((standIn && optionFor(field, standIn)) ?? details.options.find((option) => !NO_CHOICE.test(option)))
    : standIn;
}

/** Plain values for the fields that must not stay empty, and the options of lists that the errand names. */
export function standInsFor(form: Form, taken: readonly Entry[], agenda: Agenda): Entry[] {
  const isRefused = agenda.refusedForms.has(form.key);
  const said = agenda.pending[0]?.words ?? [];
  return form.fields.flatMap((field): Entry[] => {
    const { field: details } = field.node;
    if (taken.some((entry) => entry.field === field)) return [];
    const named = details?.options?.find((option) => share(wordsOf(option), said) === 1);
    if (named) return [{ field, template: named }];
    const isNeeded =
      details?.required ||
      details?.invalid ||
      /\*\s*$/.test(field.label) ||
      (isRefused && !/optional/i.test(field.label));
    if (!isNeeded || !NO_CHOICE.test(shownIn(field))) return [];
    const template = standInFor(field);
    return template ? [{ field, template }] : [];
  });
}

/** The boxes and radio buttons to set before a form is sent: those that the goal names, consents, and one of each empty group. */
export function togglesFor(form: Form, page: PageModel, agenda: Agenda): Control[] {
  const said = [
    ...(agenda.pending[0]?.words ?? []),
    ...agenda.values.flatMap(({ text, isUsed }) => (isUsed ? [] : wordsOf(text ?? ''))),
  ];
  const groupOf = ({ node }: Control): unknown =>
    node.role === 'radio'
      ? (page.tree.pathToRoot(node).find(({ role }) => role === 'radiogroup') ?? node.field?.key ?? form)
      : node;
  const nameOf = (toggle: Control): readonly string[] =>
    toggle.node.name || textOf(toggle.node) ? toggle.words : wordsOf(textOf(page.recordOf(toggle)));
  const groups = new Map<unknown, Control[]>();
  for (const toggle of form.toggles)
    if (isToggle(toggle.node)) groups.set(groupOf(toggle), [...(groups.get(groupOf(toggle)) ?? []), toggle]);
  return [...groups.values()].flatMap((group) => {
    const [first] = group as [Control];
    const common =
      group.length > 1 ? nameOf(first).filter((word) => group.every((other) => nameOf(other).includes(word))) : [];
    const named = group
      .map((toggle) => ({
        toggle,
        said: share(
          without(nameOf(toggle), common).filter((word) => !/\d/.test(word)),
          said,
        ),
      }))
      .filter((each) => each.said >= (first.node.role === 'radio' ? 0.5 : 0.66))
      .sort((a, b) => b.said - a.said)[0]?.toggle;
    const isOwed =
      first.node.role === 'radio'
        ? !group.some(({ node }) => node.checked)
        : first.node.field?.required ||
          (has(first.wording, CONTROLS.consent) && !has(first.wording, `${CONTROLS.aside}, marketing, offers`));
    const wanted = named ?? (isOwed ? first : undefined);
    return wanted && !wanted.node.checked ? [wanted] : [];
  });
}
