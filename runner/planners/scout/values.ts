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
  /** Its key in the goal's data, if it has one. */
  key: string;
  /** The words of its key, then of other names for it, for matching labels. */
  names: Words[];
  category: CategoryName | undefined;
  isUsed: boolean;
  /** The intent only mentions it, as it does Acme in "a sale to Acme". It goes only into a field that asks for it. */
  isMention?: boolean;
  /** The values that it was split from or joined from. Entering it enters them. */
  from?: Value[];
  /** The goal does not ask to enter it, so it goes only where a form cannot do without it. */
  isBackground?: boolean;
}

export function createValue(
  name: string,
  template: string,
  text: string | undefined,
  kind: Value['kind'] = 'text',
): Value {
  const byForm = kind === 'totp' ? 'code' : /^\S+@\S+\.\w+$/.test(text ?? '') ? 'email' : undefined;
  return {
    template,
    text,
    kind,
    key: name,
    names: [wordsOfName(name)],
    category: categoryOfName(name) ?? byForm,
    isUsed: false,
  };
}

export function valuesOf({ data, background }: Pick<GoalPrompt, 'data' | 'background'>): Value[] {
  return Object.entries(data)
    .filter(([name, { kind, value }]) => name !== UNIQUE && (kind !== 'capture' || value !== undefined))
    .map(([name, { kind, value }]) => ({
      ...createValue(name, `{{${name}}}`, value === REDACTED ? undefined : value, kind),
      isBackground: background.includes(name),
    }));
}

/** Splits a full name, or joins a first and a last name, since a form may ask for either. */
export function derivedNames(values: readonly Value[]): Value[] {
  const [whole, first, last] = ['name', 'firstName', 'lastName'].map((wanted) =>
    values.find(({ category }) => category === wanted),
  );
  const [, given, family] = /^(.+) (\S+)$/.exec(first || last ? '' : (whole?.text ?? '')) ?? [];
  const derived = (from: Value[], key: string, template: string, text = template): Value => ({
    ...createValue(key, template, text),
    from,
    isBackground: from[0]?.isBackground,
  });
  if (whole && given && family) return [derived([whole], 'first name', given), derived([whole], 'last name', family)];
  return first && last && !whole
    ? [derived([first, last], 'full name', `${first.template} ${last.template}`, `${first.text} ${last.text}`)]
    : [];
}

/** Fills in each `{{name}}` from the goal's data. A name with no known value becomes a wildcard. */
export function withData<Item>(item: Item, data: GoalPrompt['data']): Item {
  const fill = (template: string): string => fillTemplate(template, (name) => data[name]?.value ?? '*');
  return mapStrings(item, fill, fill);
}
