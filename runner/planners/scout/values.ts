import { spellOut, Wording } from '../../../drivers/guard/phrases.ts';
import type { DataRecord } from '../../../evidence/handoff.ts';
import { REDACTED } from '../../../evidence/redaction.ts';
import { fillTemplate, mapStrings, UNIQUE } from '../../../manifests/template.ts';
import type { GoalPrompt } from '../planner.ts';
import { SUBJECTS, type SubjectName } from './field-conventions.ts';
import { has, type Words, wordsOfName } from './words.ts';

/** Something to type or choose: an entry of the goal's data, or a text that the intent spells out. */
export interface Value {
  /** As a step holds it. */
  template: string;
  /** Undefined for a secret. */
  text: string | undefined;
  kind: DataRecord['kind'];
  /** What it is called. The first is its own key, if it has one. */
  names: Words[];
  subject: SubjectName | undefined;
  isUsed: boolean;
}

const SUBJECT_NAMES = Object.keys(SUBJECTS) as SubjectName[];

export function subjectCalled(name: string): SubjectName | undefined {
  const wording = new Wording(spellOut(name));
  return SUBJECT_NAMES.find((subject) => has(wording, SUBJECTS[subject].called));
}

export function subjectHinted(hints: string): SubjectName | undefined {
  return SUBJECT_NAMES.find((name) => {
    const subject = SUBJECTS[name];
    return 'hints' in subject && subject.hints.test(hints);
  });
}

export function valueCalled(
  name: string,
  template: string,
  text: string | undefined,
  kind: Value['kind'] = 'text',
): Value {
  const byForm = kind === 'totp' ? 'code' : /^\S+@\S+\.\w+$/.test(text ?? '') ? 'email' : undefined;
  return { template, text, kind, names: [wordsOfName(name)], subject: subjectCalled(name) ?? byForm, isUsed: false };
}

export function valuesOf({ data, background }: Pick<GoalPrompt, 'data' | 'background'>): Value[] {
  return Object.entries(data)
    .filter(([name, { kind, value }]) => name !== UNIQUE && (kind !== 'capture' || value !== undefined))
    .map(([name, { kind, value }]) => ({
      ...valueCalled(name, `{{${name}}}`, value === REDACTED ? undefined : value, kind),
      isUsed: background.includes(name),
    }));
}

/** A name in the shape that the data lacks: in two parts, or in one. */
export function otherNames(values: readonly Value[]): Value[] {
  const [whole, first, last] = ['name', 'firstName', 'lastName'].map((wanted) =>
    values.find(({ subject }) => subject === wanted),
  );
  const [, given, family] = /^(.+) (\S+)$/.exec(first || last ? '' : (whole?.text ?? '')) ?? [];
  const parts =
    given && family ? [valueCalled('first name', given, given), valueCalled('last name', family, family)] : [];
  const joined =
    first && last && !whole
      ? [valueCalled('full name', `${first.template} ${last.template}`, `${first.text} ${last.text}`)]
      : [];
  return [...parts, ...joined].map((value) => ({ ...value, isUsed: true }));
}

/** With each `{{name}}` written out. One that is secret or not yet known becomes a wildcard. */
export function writtenOut<Item>(item: Item, data: GoalPrompt['data']): Item {
  const fill = (template: string): string => fillTemplate(template, (name) => data[name]?.value ?? '*');
  return mapStrings(item, fill, fill);
}
