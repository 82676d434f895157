import { isMultiline } from '../../../drivers/guard/layout.ts';
import { textOf } from '../../../drivers/screen/tree.ts';
import { groupBy, maxBy } from '../search/collections.ts';
import { ALSO_ACCEPTS, EMPTY_CHOICE, SECRET_CATEGORIES } from '../search/field-categories.ts';
import { type Form, type FormField, formsOn, optionFor, shownValue, standInFor } from '../search/forms.ts';
import type { Control } from '../search/page-model.ts';
import { has, LABELS, overlap, similarity, type Words, without, wordsOf } from '../search/words.ts';
import type { Progress, Situation } from './progress.ts';
import { type Subtask, VAGUE } from './subtasks.ts';
import { createValue, type Value } from './values.ts';

/** A field and what to enter in it. With no `value`, the template is a stand-in. */
export interface Entry {
  field: FormField;
  template: string;
  value?: Value;
  /** The value fits no label, and goes here for want of a better place. */
  isSpare?: boolean;
}

/** Below this fit, a data key and a label probably share a word by chance. */
const MIN_FIT = 0.45;
/** Any new value that fits a field comes before one that was used already. */
const OLD_VALUE_FIT = 0.25;
const CONFIRMATION_LABELS = 'confirm*, repeat, retype, re type, re enter, again, verify';
const NEW_VALUE_WORDS = wordsOf('new renamed edited updated changed');

/** Scores how well a value fits a field. 0 means that it must not go there. */
function fitOf(field: FormField, value: Value): number {
  const { category, names, node } = field;
  if ((value.kind === 'file') !== (node.field?.type === 'file')) return 0;
  if (category === 'search' && value.category !== category) return 0;
  const byName = Math.max(
    // A key such as "from" is a stop word, which `names` leaves out.
    Number(field.wording.words.includes(value.key)) * MIN_FIT,
    ...names.flatMap((name) =>
      value.names.map((own) => similarity(without(own, NEW_VALUE_WORDS), name) * (overlap(own, name) < 1 ? 0.8 : 1)),
    ),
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

const isEmpty = (field: FormField): boolean => EMPTY_CHOICE.test(shownValue(field));

/** Whether a form cannot be sent without the field, as far as the page shows. */
function isNeeded(field: FormField, isHeldUp: boolean): boolean {
  const { required, invalid } = field.node.field ?? {};
  return Boolean(required || invalid) || /\*\s*$/.test(field.label) || (isHeldUp && !/optional/i.test(field.label));
}

/** The user's own sign-in serves to sign in and to check out, and must not become the name of a new thing. */
function takesBackground(field: FormField, { category, from }: Value, subtask: Subtask | undefined): boolean {
  if (!subtask || /^(signIn|buy)$/.test(subtask.task)) return true;
  if (/^(login|username|email)$/.test(category ?? '')) return subtask.task === 'remove';
  return isNeeded(field, false) || subtask.task === 'signUp' || (from !== undefined && subtask.task === 'create');
}

/** Assigns the goal's values to a form's fields, best fit first. A value that is not new goes only into an empty field. */
export function entriesFor(form: Form, subtask: Subtask | undefined, { page, progress }: Situation): Entry[] {
  // With no form element, where a form ends is a guess, and a value's own field may lie just outside it.
  const isLoose = ({ node }: FormField): boolean => node.form === undefined && subtask?.task === 'create';
  const others = formsOn(page).flatMap(({ root, fields }) => (root === form.root ? [] : fields.filter(isLoose)));
  const quantity =
    subtask?.task === 'addToCart' && subtask.count > 1
      ? [createValue('quantity', `${subtask.count}`, `${subtask.count}`)]
      : [];
  const pairs = form.fields.flatMap((field) =>
    [...progress.available, ...quantity].flatMap((value) => {
      const fit = fitOf(field, value);
      const isOld =
        (value.isUsed || value.isBackground) && !progress.filled.has(field.key) && shownValue(field) !== value.text;
      if (
        fit < MIN_FIT ||
        (isLoose(field) && others.some((other) => fitOf(other, value) > fit)) ||
        (value.isBackground && !takesBackground(field, value, subtask)) ||
        (isOld && !isEmpty(field))
      )
        return [];
      return [{ field, value, fit: isOld ? fit * OLD_VALUE_FIT : fit }];
    }),
  );
  const chosen = new Map<FormField, Value>();
  for (const { field, value } of pairs.sort((a, b) => b.fit - a.fit)) {
    const holder = [...chosen].find(([, other]) => other === value || other.from?.includes(value))?.[0];
    const repeats = holder?.category === field.category && !field.category?.match(/name|title|body/i);
    const mayShare = has(field.wording, CONFIRMATION_LABELS) || (repeats && field.category !== undefined);
    if (!chosen.has(field) && (!holder || mayShare)) chosen.set(field, value);
  }
  return [...chosen].map(([field, value]) => {
    const option = value.text && optionFor(field, value.text);
    return { field, value, template: option && option !== value.text ? option : value.template };
  });
}

/** The value that a subtask types when no label matches any value. */
export function spareValue(subtask: Subtask, progress: Progress, taken: readonly Entry[] = []): Value | undefined {
  const { names } = subtask;
  const free = progress.available.filter(
    (value) =>
      !value.isUsed &&
      !value.isBackground &&
      !value.isMention &&
      !value.from &&
      value.text !== undefined &&
      value.kind !== 'file' &&
      !names.includes(value.text) &&
      /^(name|title|body|search|)$/.test(value.category ?? '') &&
      !taken.some((entry) => entry.value === value || entry.value?.from?.includes(value)),
  );
  const isNewValue = (value: Value): boolean => overlap(NEW_VALUE_WORDS, value.names[0] ?? []) > 0;
  return (
    free.find((value) => subtask.values.includes(value)) ??
    free.find((value) => isNewValue(value) === (subtask.task === 'edit')) ??
    free[0]
  );
}

/** Adds a value that fits no label, if the form has an evident place for it. */
export function withSpareValues(form: Form, entries: Entry[], subtask: Subtask, progress: Progress): Entry[] {
  const texts = form.fields.filter(
    ({ node, category }) =>
      /^(text|textarea|editor)$/.test(node.field?.type ?? '') &&
      !node.field?.readonly &&
      (category !== 'search' || isMultiline(node)),
  );
  const free = texts.filter(
    (field) => !progress.filled.has(field.key) && !entries.some((entry) => entry.field === field),
  );
  // A lone field with no button takes a made-up item, so that "Add a todo" needs no data.
  const madeUp =
    subtask.task === 'create' &&
    form.buttons.length === 0 &&
    !subtask.noun &&
    subtask.values.length === 0 &&
    entries.length === 0;
  const value =
    spareValue(subtask, progress, entries) ??
    (madeUp ? createValue('', `Test ${subtask.count} {{unique}}`, '') : undefined);
  if (!value || /^(sign|buy|addToCart|switch)/.test(subtask.task)) return entries;
  const isName =
    value.category !== 'body' &&
    without(value.names[0] ?? [], [...VAGUE, ...subtask.words, ...wordsOf('name title')]).length === 0;
  const [multiline, another] = free.filter(({ node }) => isMultiline(node));
  const field =
    free.find((each) => isName && subtask.names.includes(shownValue(each))) ??
    (texts.length === 1 ? free[0] : undefined) ??
    (value.category === 'body' && !another ? multiline : undefined) ??
    free.find(
      (each) =>
        isName &&
        subtask.task === 'create' &&
        isEmpty(each) &&
        (each.category?.match(/^(name|title)$/) || isNeeded(each, false)),
    );
  const entry = field && { field, value, template: value.template, isSpare: true };
  return entry ? withSpareValues(form, [...entries, entry], subtask, progress) : entries;
}

/** The words of a clause that may name an option or a toggle. The thing's own name does not. */
const choiceWords = (subtask: Subtask): Words =>
  subtask.task === 'remove'
    ? []
    : without(subtask.words, subtask.task === 'buy' ? [] : wordsOf(subtask.names.join(' ')));

/** The list options that the clause names. Each word picks one option, so "Close as fixed" sets two lists. */
export function namedOptions(form: Form, subtask: Subtask, taken: readonly Entry[]): Entry[] {
  let left = without(
    choiceWords(subtask),
    taken.flatMap(({ value }) => wordsOf(value?.text ?? '')),
  );
  return form.fields.flatMap((field): Entry[] => {
    const named = field.node.field?.options?.filter((option) => overlap(wordsOf(option), left) === 1) ?? [];
    const template = maxBy(named, (option) => -left.findIndex((word) => overlap([word], wordsOf(option)) === 1));
    if (!template || taken.some((entry) => entry.field === field)) return [];
    left = without(left, wordsOf(template));
    return [{ field, template }];
  });
}

/** Stand-ins for the empty fields that the form needs. A disabled button or a rejection shows that it needs more. */
export function standInsFor(
  form: Form,
  taken: readonly Entry[],
  submitter: Control | undefined,
  { progress }: Situation,
): Entry[] {
  const isHeldUp =
    progress.wasRejected ||
    (submitter?.node.disabled === true &&
      taken.every(({ field }) => !isEmpty(field)) &&
      progress.activeForm === form.root.ref);
  return form.fields.flatMap((field): Entry[] => {
    const template =
      isNeeded(field, isHeldUp) && isEmpty(field) && !taken.some((entry) => entry.field === field) && standInFor(field);
    return template ? [{ field, template }] : [];
  });
}

/** Each checkbox by itself, and the radio buttons by group. */
function toggleGroups({ toggles }: Form, { page }: Situation): Control[][] {
  const groupOf = ({ node }: Control): unknown =>
    node.role === 'radio' ? (page.tree.closest(node, ({ role }) => role === 'radiogroup') ?? node.field?.key) : node;
  return [...groupBy(toggles, groupOf).values()];
}

/** The toggles that the clause or the goal's data names. */
export function namedToggles(form: Form, subtask: Subtask, situation: Situation): Control[] {
  const { page, progress } = situation;
  const wanted = [
    ...choiceWords(subtask),
    ...progress
      .owedBy(subtask)
      .flatMap(({ text }) => (text?.includes(' ') && text.length > 30 ? [] : wordsOf(text ?? ''))),
  ];
  const labelOf = (toggle: Control): Words =>
    toggle.node.name || textOf(toggle.node)
      ? toggle.words
      : toggle.node.role === 'radio'
        ? wordsOf(textOf(page.rowOf(toggle)))
        : [];
  return toggleGroups(form, situation).flatMap((group) => {
    const common =
      group.length > 1
        ? labelOf(group[0] as Control).filter((word) => group.every((other) => labelOf(other).includes(word)))
        : [];
    const matchOf = (toggle: Control): number =>
      overlap(
        without(labelOf(toggle), common).filter((word) => !/\d/.test(word)),
        wanted,
      );
    const best = maxBy(group, matchOf) as Control;
    return matchOf(best) >= (best.node.role === 'radio' ? 0.5 : 0.66) ? [best] : [];
  });
}

/** Consents, and the first of each radio group that a new thing needs and that is not set. */
export function requiredToggles(form: Form, subtask: Subtask | undefined, situation: Situation): Control[] {
  return toggleGroups(form, situation).flatMap((group) => {
    const [{ node, wording }] = group as [Control];
    const isConsent = has(wording, LABELS.consent) && !has(wording, `${LABELS.sideForm}, marketing, offers`);
    const isNew = /^(buy|addToCart|create|signUp)$/.test(subtask?.task ?? '');
    const isRequired = node.field?.required || (isNew && (node.role === 'radio' || isConsent));
    return isRequired && !group.some((toggle) => toggle.node.checked) ? group.slice(0, 1) : [];
  });
}
