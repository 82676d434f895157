// Turns what a person typed into what a trail may hold: the goal's data by its name, and a secret only by a name.

import type { WalkContext } from '../../drivers/actions/context.ts';
import { generalise } from '../../drivers/data/generalise.ts';
import { checkSecretField } from '../../drivers/data/secret-fields.ts';
import { MIN_LEARNED_LENGTH } from '../../drivers/privacy.ts';
import { codeBoxesAround } from '../../drivers/screen/related-fields.ts';
import type { Screen, ScreenNode } from '../../drivers/screen/screen.ts';
import { cleanName } from '../../drivers/screen/text.ts';
import { nameOf, treeOf } from '../../drivers/screen/tree.ts';
import type { DataEntry } from '../../manifests/data.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import { Secret } from '../../manifests/secret.ts';
import { variablesIn } from '../../manifests/template.ts';

/** The browser hides a password, and the page script knows a card. These say that a plain field takes a secret. */
const SECRET_LABEL = /\b(pin|t?otp|passcode|passphrase|token|(api|access|private|licen[cs]e) ?key)\s*$/i;
const ONE_TIME_CODE = /^\d{6,8}$/;
/** A mask adds spaces and brackets to a value that has at least this many digits. */
const MIN_MASKED_DIGITS = 4;

/** What must be known about a field after its page has gone. */
export interface TypedField {
  label: string;
  isSecret: boolean;
  /** What a secret's entry must say for a replay to type it here. */
  permits: { fields?: string[]; hosts?: string[] };
}

export function typedField(screen: Screen, node: ScreenNode, baseUrl: string): TypedField {
  const label = cleanName(nameOf(node) || (node.aliases?.[0] ?? ''));
  const address = treeOf(screen).closest(node, ({ role }) => role === 'frame')?.url ?? baseUrl;
  const host = formatHost(hostOf(URL.parse(address)?.hostname ? address : baseUrl));
  const hosts = host === formatHost(hostOf(baseUrl)) ? [] : [host];
  const permits: TypedField['permits'] = hosts.length > 0 ? { hosts } : {};
  try {
    checkSecretField('', { fields: [], hosts }, screen, node, baseUrl);
  } catch {
    if (label) permits.fields = [label];
  }
  const isSecret = node.sensitive === true || SECRET_LABEL.test(label) || codeBoxesAround(screen, node).length > 0;
  return { label: label || (node.field?.key ?? ''), isSecret, permits };
}

const wordsOf = (text: string): string[] =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .match(/[a-z\d]+/g) ?? [];
const unmasked = (text: string): string => text.replace(/[\s()/.-]/g, '');

/** The data that a recording adds to its goal, and the templates that its steps hold. */
export class TypedValues {
  /** The new entries for the goal's `data`, by name. */
  readonly added: Record<string, Partial<Exclude<DataEntry, string>> | string> = {};
  /** The values of the new secrets, by environment variable. They stay in memory, for the replay. */
  readonly secrets = new Map<string, Secret>();
  readonly #context: WalkContext;
  readonly #goalName: string;

  constructor(context: WalkContext, goalName: string) {
    this.#context = context;
    this.#goalName = goalName;
  }

  /** Keeps a value out of every target and message from now on. */
  protect(value: string, { isSecret }: TypedField): void {
    if (isSecret && value.length >= MIN_LEARNED_LENGTH) this.#context.privacy.redactor.learn(value);
  }

  templateFor(value: string, field: TypedField): string {
    const { data, privacy } = this.#context;
    const known = value === '' ? undefined : this.#nameOf(value, field);
    if (known) return `{{${known}}}`;
    const template = field.isSecret ? value : data.generalise(this.#escaped(value));
    const isSecret = field.isSecret || privacy.redactor.text(template) !== template;
    return isSecret && value !== '' ? `{{${this.#addSecret(value, field)}}}` : template;
  }

  /** Puts the names of the new secrets where a target holds their values. */
  withoutSecrets(text: string): string {
    const long = [...this.secrets.values()].filter((secret) => secret.reveal().length >= MIN_LEARNED_LENGTH);
    return generalise(
      text,
      long.map((secret) => ({ name: secret.name, value: secret.reveal(), isCaptured: false })),
    );
  }

  /** Adds an entry under a name that is free, and gives that name. */
  add(label: string, entry: TypedValues['added'][string]): string {
    const stem = wordsOf(label)
      .slice(0, 4)
      .map((word, index) => (index === 0 ? word : word.charAt(0).toUpperCase() + word.slice(1)))
      .join('')
      .replace(/^(?![a-z])/, 'value');
    const isTaken = (name: string): boolean =>
      this.#context.data.variables.has(name) || Object.hasOwn(this.added, name);
    let name = stem;
    for (let number = 2; isTaken(name); number++) name = `${stem}${number}`;
    this.added[name] = entry;
    return name;
  }

  #nameOf(value: string, { isSecret }: TypedField): string | undefined {
    const { data } = this.#context;
    const known = [...data.variables].filter(([, variable]) => variable.value !== undefined);
    const isMasked = (value.match(/\d/g)?.length ?? 0) >= MIN_MASKED_DIGITS && /^[\d\s()/+-]+$/.test(value);
    const [name] =
      known.find(([each]) => data.generalise(value) === `{{${each}}}`) ??
      known.find(([each]) => isMasked && unmasked(data.forMatching(`{{${each}}}`)) === unmasked(value)) ??
      known.find(([, { entry }]) => isSecret && ONE_TIME_CODE.test(value) && typeof entry === 'object' && entry.totp) ??
      [];
    return name;
  }

  /** A template has no escape, and a value that is filled in is not read again. So the braces become a value. */
  #escaped(value: string): string {
    if (variablesIn(value).length === 0) return value;
    const name = Object.keys(this.added).find((each) => this.added[each] === '{{') ?? this.add('braces', '{{');
    return value.replaceAll('{{', `{{${name}}}`);
  }

  #addSecret(value: string, { label, permits }: TypedField): string {
    const earlier = [...this.secrets.values()].find((secret) => secret.reveal() === value);
    const name = earlier?.name ?? this.add(label || 'secret', {});
    const words = wordsOf(`${this.#goalName} ${name.replace(/[A-Z]/g, ' $&')}`);
    const variable = words.join('_').toUpperCase().replace(/^\d/, '_$&');
    const entry = this.added[name] as TypedField['permits'];
    const joined = (['fields', 'hosts'] as const)
      .map((key) => [key, [...new Set([...(entry[key] ?? []), ...(permits[key] ?? [])])]] as const)
      .filter(([, list]) => list.length > 0);
    this.added[name] = { secret: variable, ...Object.fromEntries(joined) };
    this.secrets.set(variable, new Secret(name, value));
    return name;
  }
}
