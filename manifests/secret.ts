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

/** Variables that a build tool, server or browser needs. None of them is a credential. */
const SAFE_VARIABLE =
  /^(PATH|PATHEXT|HOME|USER|USERNAME|LOGNAME|SHELL|TERM|LANG|LANGUAGE|LC_\w+|TZ|TMP|TEMP|TMPDIR|CI|NODE_ENV|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_\w+|FONTCONFIG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|SYSTEMDRIVE|COMSPEC|WINDIR|USERPROFILE|APPDATA|LOCALAPPDATA|PROGRAMFILES|PROGRAMDATA)$/i;

/** Greenroom's own credentials, which no manifest can hand to the app. */
export const RUNNER_CREDENTIAL =
  /^(ANTHROPIC_\w+|GITHUB_TOKEN|GH_TOKEN|GH_ENTERPRISE_TOKEN|ACTIONS_\w+|CI_JOB_(TOKEN|JWT\w*)|GREENROOM_\w*(TOKEN|KEY|SECRETS))$/i;

/** The environment of every process that Greenroom starts for the app or the browser. */
export function childEnvironment(variables: Variables, extra: readonly string[] = []): Record<string, string> {
  const isPassed = (name: string): boolean =>
    (SAFE_VARIABLE.test(name) || extra.includes(name)) && !RUNNER_CREDENTIAL.test(name);
  const set = Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return Object.fromEntries(set.filter(([name]) => isPassed(name)));
}
