import { basename } from 'node:path';
import { SENSITIVE_KEY } from '../../evidence/credentials.ts';
import type { DataRecord } from '../../evidence/handoff.ts';
import { REDACTED, type Redactor } from '../../evidence/redaction.ts';
import { isCredential, isCredentialName } from '../../evidence/tokens.ts';
import type { SecretReader } from '../../manifests/access.ts';
import { DATA_SOURCES, type DataEntry, type SourcedData } from '../../manifests/data.ts';
import { formatHost, hostOf } from '../../manifests/hosts.ts';
import type { FileSource } from '../../manifests/policy.ts';
import { Secret } from '../../manifests/secret.ts';
import { fillTemplate, mapStrings, UNIQUE, variablesIn } from '../../manifests/template.ts';
import { ActionError, type UploadFile } from '../driver.ts';
import { MIN_LEARNED_LENGTH } from '../privacy.ts';
import type { Screen, ScreenNode } from '../screen/screen.ts';
import { capturedFrom } from './capture.ts';
import { oneTimeCode, relativeDate, uniqueToken } from './fresh-values.ts';
import { generalise } from './generalise.ts';
import { checkSecretField, mayGoTo } from './secret-fields.ts';

/** Playwright passes an upload through memory, up to this size. */
const MAX_UPLOAD_BYTES = 48 * 1024 * 1024;
const MAX_SHOWN_LENGTH = 120;

export interface DataContext {
  baseUrl: string;
  timeZone: string;
  clockOffsetMs?: number | undefined;
  locale: string;
  files: FileSource;
  readSecret: SecretReader;
  redactor: Redactor;
}

export interface Variable {
  entry: DataEntry;
  /** The value is undefined until it has been captured. */
  value: string | Secret | undefined;
}

/** The values of one walk. Planners and trails hold only their names. */
export class GoalData {
  readonly variables: Map<string, Variable>;
  readonly #context: DataContext;

  private constructor(variables: Map<string, Variable>, context: DataContext) {
    this.variables = variables;
    this.#context = context;
  }

  /** `inherited` are the variables of the goals that this one needs, as they were in those walks. */
  static async create(
    entries: Record<string, DataEntry>,
    inherited: Iterable<[string, Variable]>,
    context: DataContext,
  ): Promise<GoalData> {
    const data = new GoalData(
      new Map([...inherited, [UNIQUE, { entry: `{{${UNIQUE}}}`, value: uniqueToken() }]]),
      context,
    );
    const pending = new Map(Object.entries(entries));
    const resolve = async (name: string): Promise<void> => {
      const entry = pending.get(name);
      if (entry === undefined) return;
      pending.delete(name);
      for (const other of variablesIn(entry)) await resolve(other);
      data.variables.set(name, { entry, value: await data.#valueOf(name, entry) });
    };
    for (const name of Object.keys(entries)) await resolve(name);
    for (const [name, { value }] of data.variables) {
      if (value instanceof Secret || (SENSITIVE_KEY.test(name) && value && value.length >= MIN_LEARNED_LENGTH))
        context.redactor.learn(value);
    }
    return data;
  }

  async #valueOf(name: string, entry: DataEntry): Promise<Variable['value']> {
    if (typeof entry === 'string') return this.text(entry);
    const variable = entry.secret ?? entry.totp;
    if (variable) return new Secret(name, this.#context.readSecret(variable).reveal());
    return entry.date
      ? relativeDate(entry.date, this.#context.timeZone, entry.format, this.#context.clockOffsetMs)
      : entry.file && basename(entry.file);
  }

  get locale(): string {
    return this.#context.locale;
  }

  hasSecret(template: string): boolean {
    return variablesIn(template).some((name) => this.variables.get(name)?.value instanceof Secret);
  }

  /** Fills a template for an address, a key or an option, and refuses secrets. */
  text(template: string, encode: (value: string) => string = String): string {
    return fillTemplate(template, (name) => {
      const value = this.#lookUp(name);
      if (value instanceof Secret)
        throw new ActionError('invalid', `${value} is a secret, which is only ever typed into a field`);
      return encode(value);
    });
  }

  /** Fills a template for comparing with the screen. The result may hold secrets, so it is never recorded. */
  forMatching<Value>(value: Value, encode: (value: string) => string = String): Value {
    const fill = (template: string): string => fillTemplate(template, (name) => encode(reveal(this.#lookUp(name))));
    return mapStrings(value, fill, fill);
  }

  /** Fills a template for a message. A secret, a long value and a capture that is still to come keep their names. */
  forShowing<Value>(template: Value): Value {
    const shown = (name: string): string => {
      const { value } = this.variables.get(name) ?? {};
      const isPlain = typeof value === 'string' && value.trim() !== '' && value.length <= MAX_SHOWN_LENGTH;
      return isPlain && !SENSITIVE_KEY.test(name) && this.#context.redactor.text(value) === value
        ? value
        : `{{${name}}}`;
    };
    const fill = (text: string): string => fillTemplate(text, shown);
    return mapStrings(template, fill, fill);
  }

  /** Fills the headers and the body of a set-up or teardown request. It throws if a secret may not go to `url`. */
  forSending<Value>(value: Value, url: string): Value {
    for (const name of variablesIn(value)) {
      if (!(this.#lookUp(name) instanceof Secret)) continue;
      const entry = this.variables.get(name)?.entry as SourcedData;
      if (entry.totp) throw new ActionError('invalid', `{{${name}}} is a one-time code, which is only ever typed`);
      if (!mayGoTo(hostOf(url), entry, this.#context.baseUrl))
        throw new ActionError(
          'invalid',
          `{{${name}}} is a secret whose "hosts" does not name ${formatHost(hostOf(url))}`,
        );
    }
    return this.forMatching(value);
  }

  /** Adds variables that have no value yet. */
  declare(entries: Record<string, DataEntry>): void {
    for (const [name, entry] of Object.entries(entries)) this.variables.set(name, { entry, value: undefined });
  }

  /** Keeps a value from the reply to a set-up request, in which it stood under `key`. */
  setCaptured(name: string, value: string, key = name): void {
    const variable = this.variables.get(name);
    if (variable) variable.value = value;
    if ([name, key].some((each) => isCapturedCredential(each, value))) this.#context.redactor.learnIssued(value);
  }

  /** What to type into this very field. It throws if that would put a secret where it does not belong. */
  async forTyping(template: string, screen: Screen, node: ScreenNode): Promise<{ text: string; isSecret: boolean }> {
    const secrets = new Map<string, Secret>();
    for (const name of variablesIn(template)) {
      const value = this.#lookUp(name);
      if (!(value instanceof Secret)) continue;
      const entry = this.variables.get(name)?.entry as SourcedData;
      checkSecretField(name, entry, screen, node, this.#context.baseUrl);
      const typed = entry.totp ? await oneTimeCode(value, this.#context.baseUrl) : value;
      this.#context.redactor.learn(typed);
      secrets.set(name, typed);
    }
    return {
      text: fillTemplate(template, (name) => reveal(secrets.get(name) ?? this.#lookUp(name))),
      isSecret: secrets.size > 0,
    };
  }

  /** Finds a file that the goal declares, by `{{name}}` or by its file name. */
  async file(reference: string): Promise<UploadFile> {
    const declared = [...this.variables].flatMap(([name, { entry }]) =>
      typeof entry === 'object' && entry.file ? [{ name, path: entry.file }] : [],
    );
    const path = declared.find(({ name, path }) =>
      [`{{${name}}}`, name, path, basename(path)].includes(reference.trim()),
    )?.path;
    if (!path)
      throw new ActionError(
        'invalid',
        `"${reference}" is not a file of this goal. Declare it under "data" as { file: PATH }`,
      );
    const bytes = await this.#context.files.read(path, MAX_UPLOAD_BYTES);
    if (!bytes || bytes.length > MAX_UPLOAD_BYTES)
      throw new ActionError('rejected', `${path} is missing, or larger than 48 MiB`);
    return { name: basename(path), bytes };
  }

  /** Each capture takes the first value that it finds. */
  capture(screen: Screen): void {
    for (const [name, variable] of this.variables) {
      const value = this.#toCapture(screen, variable);
      variable.value ??= value;
      if (isCapturedCredential(name, value)) this.#context.redactor.learnIssued(value);
    }
  }

  /** The credentials that `capture` would take from a screen. They are masked in its picture, which is taken first. */
  credentialsOn(screen: Screen): string[] {
    return [...this.variables].flatMap(([name, variable]) => {
      const value = this.#toCapture(screen, variable);
      return isCapturedCredential(name, value) ? [value] : [];
    });
  }

  #toCapture(screen: Screen, { entry, value }: Variable): string | undefined {
    if (value !== undefined || typeof entry === 'string' || !entry.capture) return undefined;
    const isReady = variablesIn(entry.capture).every((name) => this.variables.get(name)?.value !== undefined);
    return isReady ? capturedFrom(screen, this.forMatching(entry.capture)) : undefined;
  }

  /** Puts `{{name}}` where a text holds a value, so that a trail works with the next walk's data. */
  generalise(text: string): string {
    const known = [...this.variables].flatMap(([name, { entry, value }]) =>
      value ? [{ name, value: reveal(value), isCaptured: typeof entry === 'object' && 'capture' in entry }] : [],
    );
    return generalise(text, known);
  }

  /** What may be said about each variable, to a planner or in the handoff. */
  describe(): Record<string, DataRecord> {
    const isFresh = (entry: DataEntry | undefined): boolean =>
      typeof entry === 'string'
        ? variablesIn(entry).some((name) => name === UNIQUE || isFresh(this.variables.get(name)?.entry))
        : !entry?.secret && !entry?.file;
    const records = [...this.variables].map(([name, { entry, value }]): [string, DataRecord] => {
      const kind = typeof entry === 'string' ? 'text' : (DATA_SOURCES.find((source) => source in entry) ?? 'text');
      if (value instanceof Secret)
        return [
          name,
          { kind, fresh: isFresh(entry), variable: (entry as SourcedData).secret ?? (entry as SourcedData).totp },
        ];
      return [
        name,
        {
          kind,
          fresh: isFresh(entry),
          value: value && SENSITIVE_KEY.test(name) ? REDACTED : value && this.#context.redactor.text(value),
        },
      ];
    });
    return Object.fromEntries(records);
  }

  #lookUp(name: string): string | Secret {
    const variable = this.variables.get(name);
    if (!variable) throw new ActionError('invalid', `{{${name}}} is not in the goal's data`);
    if (variable.value === undefined)
      throw new ActionError('absent', `{{${name}}} has not been captured from any page yet`);
    return variable.value;
  }
}

function isCapturedCredential(name: string, value: string | undefined): value is string {
  if (value === undefined || value.length < MIN_LEARNED_LENGTH) return false;
  return SENSITIVE_KEY.test(name) || isCredentialName(name) || isCredential(name, value);
}

function reveal(value: string | Secret): string {
  return value instanceof Secret ? value.reveal() : value;
}
