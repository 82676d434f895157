import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { WalkError } from '../../evidence/causes.ts';
import { SENSITIVE_KEY } from '../../evidence/credentials.ts';
import { Redactor } from '../../evidence/redaction.ts';
import type { SecretReader } from '../../manifests/access.ts';
import type { Environment } from '../../manifests/environment.ts';
import { InputError } from '../../manifests/input-error.ts';
import { RUNNER_CREDENTIAL, readSecret, secretReferences, type Variables } from '../../manifests/secret.ts';

/** A shorter key is not redacted: local model servers use keys such as "x", which would blank ordinary text. */
const MIN_CREDENTIAL_LENGTH = 8;

/** The environment, over what an env file adds. */
export async function loadVariables(env: Variables, envFile: string | undefined, cwd: string): Promise<Variables> {
  if (!envFile) return env;
  const bytes = await readFile(resolve(cwd, envFile)).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${envFile} cannot be read (${error.code}). Correct --env-file.`);
  });
  const set = Object.entries(env).filter(([, value]) => value);
  const { parseEnvFile } = await import('./env-file.ts');
  return { ...parseEnvFile(envFile, bytes), ...Object.fromEntries(set) };
}

/**
 * Adds the NAME=value lines of GREENROOM_SECRETS that the policy refers to. A pull request can write those lines, so
 * no other name may become a setting. Values are taken as they stand, because a workflow cannot quote a secret.
 */
export function withListedSecrets(variables: Variables, policy: unknown): Variables {
  const wanted = new Set(secretReferences(policy).map(({ variable }) => variable));
  const lines = [...(variables.GREENROOM_SECRETS ?? '').matchAll(/^ *(\w+)=(.+)$/gm)];
  const listed = lines.filter(([, name = '']) => wanted.has(name)).map(([, name, value]) => [name, value]);
  return { ...variables, ...Object.fromEntries(listed) };
}

export function secretReader(variables: Variables): SecretReader {
  return (variable) => {
    const secret = readSecret(variable, variable, variables);
    if (secret) return secret;
    throw new WalkError(
      'missing_secret',
      `The environment variable ${variable} is ${variables[variable] === undefined ? 'not set' : 'empty'}.`,
    );
  };
}

/** Knows every secret that the policy names, whichever goals run, and the credentials that the runner and the app hold. */
export function redactorFor(environment: Environment | undefined, contract: unknown, variables: Variables): Redactor {
  const redactor = new Redactor();
  if (environment) redactor.allow([environment.baseUrl, ...environment.allowedHosts].join(' '));
  for (const { variable } of secretReferences([environment, contract]))
    redactor.learn(readSecret(variable, variable, variables) ?? '');
  const appVariables = environment?.app?.env ?? [];
  const held = Object.keys(variables).filter((name) => RUNNER_CREDENTIAL.test(name) || appVariables.includes(name));
  for (const name of held) {
    const value = variables[name] ?? '';
    if ((SENSITIVE_KEY.test(name) || /KEY$/i.test(name)) && value.length >= MIN_CREDENTIAL_LENGTH)
      redactor.learn(value);
  }
  return redactor;
}
