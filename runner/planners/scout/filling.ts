import { textOf } from '../../../drivers/screen/tree.ts';
import { groupBy, maxBy } from '../search/collections.ts';
import { ALSO_ACCEPTS, EMPTY_CHOICE, SECRET_CATEGORIES } from '../search/field-categories.ts';
import { type Form, type FormField, optionFor, shownValue, standInFor } from '../search/forms.ts';
import type { Control, PageModel } from '../search/page-model.ts';
import { has, LABELS, overlap, similarity, type Words, without, wordsOf } from '../search/words.ts';
import type { IntentProgress } from './intent-progress.ts';
import type { Subtask } from './subtasks.ts';
import type { Value } from './values.ts';

/** A field and what to enter in it. With no `value`, the template is a stand-in. */
export interface Entry {
  field: FormField;
  template: string;
  value?: Value;
}

/** Below this fit, a data key and a label probably share a word by chance. */
const MIN_FIT = 0.45;
const CONFIRMATION_LABELS = 'confirm*, repeat, retype, re type, re enter, again, verify';
const NEW_VALUE_WORDS = wordsOf('new renamed edited updated changed');

/** Scores how well a value fits a field. 0 means that it must not go there. */
function fitOf(field: FormField, value: Value): number {
  const { category, names, node } = field;
  if ((value.kind === 'file') !== (node.field?.type === 'file')) return 0;
  if (category === 'search' && value.category !== category) return 0;
  const byName = Math.max(
    0,
    ...names.flatMap((name) => value.names.map((own) => similarity(own, name) * (overlap(own, name) < 1 ? 0.8 : 1))),
  );
  const isSecretField = node.sensitive || (category !== undefined && SECRET_CATEGORIES.includes(category));
  if (value.text === undefined && !isSecretField && byName < 1) return 0;
  if (node.field?.options)
    return value.text && optionFor(field, value.text)
      ? MIN_FIT + byName + Number(category !== undefined && category === value.category)
      : 0;
  if (value.kind === 'file' || (value.kind === 'date' && node.field?.type === 'date')) return MIN_FIT + byName;
  if (!category || !value.category)
    return node.field?.type === 'password' && value.text !== undefined && byName < 1 ? 0 : byName;
  if (category === value.category) return 1 + byName / 2;
  const rank = ALSO_ACCEPTS[category]?.indexOf(value.category) ?? -1;
  return rank < 0 ? 0 : 0.7 - rank / 20;
}

/** Assigns the goal's values to a form's fields, best fit first. A used value goes only into an empty field. */
export function entriesFor(form: Form, progress: IntentProgress): Entry[] {
  const available = progress.values.filter((value) => progress.isAvailable(value));
  const pairs = form.fields.flatMap((field) =>
    available.flatMap((value) => {
      const fit = fitOf(field, value);
      const isReuse = value.isUsed && !progress.filled.has(field.key);
      if (fit < MIN_FIT || (isReuse && !EMPTY_CHOICE.test(shownValue(field)))) return [];
      return [{ field, value, fit: isReuse ? fit - 0.35 : fit }];
    }),
  );
  const chosen = new Map<FormField, Value>();
  for (const { field, value } of pairs.sort((a, b) => b.fit - a.fit)) {
    const holder = [...chosen].find(([, other]) => other === value)?.[0];
    const mayShare =
      holder &&
      holder.category === field.category &&
      (field.category !== undefined || has(field.wording, CONFIRMATION_LABELS)) &&
      !holder.category?.match(/name|title|body/);
    if (!chosen.has(field) && (!holder || mayShare)) chosen.set(field, value);
  }
  return form.fields.flatMap((field) => {
    const value = chosen.get(field);
    const option = value?.text && optionFor(field, value.text);
    return value ? [{ field, value, template: option && option !== value.text ? option : value.template }] : [];
  });
}

/** The value that a subtask types when no label matches any value. */
export function spareValue(subtask: Subtask, progress: IntentProgress): Value | undefined {
  const isFree = (value: Value): boolean => !value.isUsed && value.text !== undefined && value.kind !== 'file';
  if (subtask.task === 'search')
    return (
      subtask.values[0] ??
      progress.values.find(({ category }) => category === 'search') ??
      progress.values.find((value) => isFree(value) && !value.category)
    );
  if (subtask.values.length > 0 && subtask.task !== 'edit') return subtask.values.find(isFree);
  const unnamed = progress.values.filter(
    (value) =>
      isFree(value) &&
      (!value.category || /^(name|title|body)$/.test(value.category)) &&
      !progress.subtasks.some(({ values }) => values.includes(value)),
  );
  const isNewValue = ({ names }: Value): boolean => overlap(NEW_VALUE_WORDS, names[0] ?? []) > 0;
  if (subtask.task === 'edit') return subtask.values.findLast(isFree) ?? unnamed.find(isNewValue) ?? unnamed[0];
  return unnamed.find((value) => !isNewValue(value)) ?? unnamed[0];
}

/** Stand-ins for empty required fields, and the list options that the subtask names. */
export function standInsFor(form: Form, taken: readonly Entry[], progress: IntentProgress): Entry[] {
  const wasRejected = progress.rejectedForms.has(form.key);
  const goalWords = progress.pending[0]?.words ?? [];
  return form.fields.flatMap((field): Entry[] => {
    const { field: details } = field.node;
    if (taken.some((entry) => entry.field === field)) return [];
    const named = details?.options?.find((option) => overlap(wordsOf(option), goalWords) === 1);
    if (named) return [{ field, template: named }];
    const isMarked = details?.required || details?.invalid || /\*\s*$/.test(field.label);
    const isNeeded = isMarked || (wasRejected && !/optional/i.test(field.label));
    if (!isNeeded || !EMPTY_CHOICE.test(shownValue(field))) return [];
    const template = standInFor(field);
    return template ? [{ field, template }] : [];
  });
}

/** The toggles to check before submitting: those the goal names, consents, and one of each unset radio group. */
export function togglesFor(form: Form, page: PageModel, progress: IntentProgress): Control[] {
  const goalWords = [
    ...(progress.pending[0]?.words ?? []),
    ...progress.values.flatMap(({ text, isUsed }) => (isUsed ? [] : wordsOf(text ?? ''))),
  ];
  const groupOf = ({ node }: Control): unknown =>
    node.role === 'radio'
      ? (page.tree.pathToRoot(node).find(({ role }) => role === 'radiogroup') ?? node.field?.key ?? form)
      : node;
  const nameOf = (toggle: Control): Words =>
    toggle.node.name || textOf(toggle.node) ? toggle.words : wordsOf(textOf(page.rowOf(toggle)));
  return [...groupBy(form.toggles, groupOf).values()].flatMap((group) => {
    const [first] = group as [Control];
    const common =
      group.length > 1 ? nameOf(first).filter((word) => group.every((other) => nameOf(other).includes(word))) : [];
    const ownWords = (toggle: Control): Words => without(nameOf(toggle), common).filter((word) => !/\d/.test(word));
    const matchOf = (toggle: Control): number => overlap(ownWords(toggle), goalWords);
    const best = maxBy(group, matchOf) ?? first;
    const named = matchOf(best) >= (first.node.role === 'radio' ? 0.5 : 0.66) ? best : undefined;
    const isRequired =
      first.node.role === 'radio'
        ? !group.some(({ node }) => node.checked)
        : first.node.field?.required ||
          (has(first.wording, LABELS.consent) && !has(first.wording, `${LABELS.sideForm}, marketing, offers`));
    const wanted = named ?? (isRequired ? first : undefined);
    return wanted && !wanted.node.checked ? [wanted] : [];
  });
}
