import { inspect } from 'node:util';

/** A value that prints, logs and serialises as its name. */
export class Secret {
  readonly name: string;
  readonly #value: string;

  constructor(name: string, value: string) {
    this.name = name;
    this.#value = value;
  }

  /** Only for the code that types, sends or redacts the value. */
  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return `{{${this.name}}}`;
  }

  toJSON(): string {
    return this.toString();
  }

  [inspect.custom](): string {
    return this.toString();
  }
}

export type Variables = Readonly<Record<string, string | undefined>>;

/** An empty variable counts as missing: CI systems pass an unavailable secret as one. */
export function readSecret(name: string, variable: string, variables: Variables): Secret | undefined {
  const value = variables[variable];
  return value?.trim() ? new Secret(name, value) : undefined;
}

/** Every mapping under `value` that names a secret's variable, with the fields and hosts that it may go to. */
export function secretReferences(value: unknown): { variable: string; entry: object }[] {
  if (typeof value !== 'object' || value === null) return [];
  const { secret, totp } = value as Record<string, unknown>;
  const own = [secret, totp].filter((name) => typeof name === 'string').map((variable) => ({ variable, entry: value }));
  return [...own, ...Object.values(value).flatMap(secretReferences)];
}
