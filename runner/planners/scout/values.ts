import type { DataRecord } from '../../../evidence/handoff.ts';
import { REDACTED } from '../../../evidence/redaction.ts';
import { fillTemplate, mapStrings, UNIQUE } from '../../../manifests/template.ts';
import type { GoalPrompt } from '../planner.ts';
import { type CategoryName, categoryOfName } from '../search/field-categories.ts';
import { type Words, wordsOfName } from '../search/words.ts';

/** Something to type or choose: an entry of the goal's data, or a text that the intent spells out. */
export interface Value {
  /** The value as written in a step, such as `{{email}}`. */
  template: string;
  /** Undefined for a secret. */
  text: string | undefined;
  kind: DataRecord['kind'];
  /** The value's names, for matching labels. The first is its key in the goal's data, if it has one. */
  names: Words[];
  category: CategoryName | undefined;
  isUsed: boolean;
}

export function createValue(
  name: string,
  template: string,
  text: string | undefined,
  kind: Value['kind'] = 'text',
): Value {
  const byForm = kind === 'totp' ? 'code' : /^\S+@\S+\.\w+$/.test(text ?? '') ? 'email' : undefined;
  return { template, text, kind, names: [wordsOfName(name)], category: categoryOfName(name) ?? byForm, isUsed: false };
}

export function valuesOf({ data, background }: Pick<GoalPrompt, 'data' | 'background'>): Value[] {
  return Object.entries(data)
    .filter(([name, { kind, value }]) => name !== UNIQUE && (kind !== 'capture' || value !== undefined))
    .map(([name, { kind, value }]) => ({
      ...createValue(name, `{{${name}}}`, value === REDACTED ? undefined : value, kind),
      isUsed: background.includes(name),
    }));
}

/** Splits a full name, or joins a first and a last name, since a form may ask for either. */
export function derivedNames(values: readonly Value[]): Value[] {
  const [whole, first, last] = ['name', 'firstName', 'lastName'].map((wanted) =>
    values.find(({ category }) => category === wanted),
  );
  const [, given, family] = /^(.+) (\S+)$/.exec(first || last ? '' : (whole?.text ?? '')) ?? [];
  const parts =
    given && family ? [createValue('first name', given, given), createValue('last name', family, family)] : [];
  const joined =
    first && last && !whole
      ? [createValue('full name', `${first.template} ${last.template}`, `${first.text} ${last.text}`)]
      : [];
  return [...parts, ...joined].map((value) => ({ ...value, isUsed: true }));
}

/** Fills in each `{{name}}` from the goal's data. A name with no known value becomes a wildcard. */
export function withData<Item>(item: Item, data: GoalPrompt['data']): Item {
  const fill = (template: string): string => fillTemplate(template, (name) => data[name]?.value ?? '*');
  return mapStrings(item, fill, fill);
}
