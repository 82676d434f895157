import { execFile } from 'node:child_process';
import { createPrivateKey, type KeyObject } from 'node:crypto';
import type { Stats } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { promisify } from 'node:util';
import { childEnvironment } from '../../manifests/child-environment.ts';
import { InputError } from '../../manifests/input-error.ts';
import type { Variables } from '../../manifests/secret.ts';
import type { KeyConfig } from './config.ts';

export interface KeyContext {
  /** The base folder for a relative path. */
  folder: string;
  variables: Variables;
  /** The macOS Keychain's command. Its path is absolute, so that the PATH cannot swap it. */
  security?: string;
}

type Named = { [Kind in keyof KeyConfig]-?: NonNullable<KeyConfig[Kind]> };

async function requirePrivate(path: string, mode: number, isRightKind: (stats: Stats) => boolean): Promise<void> {
  const stats = await lstat(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path} cannot be read (${error.code}). Correct app.privateKey.file.`);
  });
  if (!isRightKind(stats)) throw new InputError(`${path} is a link or a special file. Name the real file.`);
  if (stats.uid !== process.getuid?.()) throw new InputError(`${path} belongs to another user. Change it with chown.`);
  if ((stats.mode & 0o777) !== mode) {
    throw new InputError(
      `${path} has mode ${(stats.mode & 0o777).toString(8)}. Run: chmod ${mode.toString(8)} ${path}`,
    );
  }
}

const PROVIDERS: { [Kind in keyof Named]: (value: Named[Kind], context: KeyContext) => Promise<string> } = {
  async env(name, { variables }) {
    const value = variables[name];
    if (!value?.trim()) throw new InputError(`${name} is not set. Set it to the App's private key.`);
    // Many secret stores keep a value on one line.
    return value.replaceAll('\\n', '\n');
  },

  async file(name, { folder }) {
    const path = resolve(folder, name);
    // Check the folder first: if it is private, nobody else can swap the file between the check and the read.
    await requirePrivate(dirname(path), 0o700, (stats) => stats.isDirectory());
    await requirePrivate(path, 0o600, (stats) => stats.isFile());
    return readFile(path, 'utf8');
  },

  async keychain({ service, account }, { variables, security = '/usr/bin/security' }) {
    const args = ['find-generic-password', '-s', service, '-a', account, '-w'];
    const { stdout } = await promisify(execFile)(security, args, { env: childEnvironment(variables) }).catch(() => {
      throw new InputError(
        `The macOS Keychain gave no password for "${service}" and "${account}". Add it, or use "env" or "file".`,
      );
    });
    // The `security` command prints a multi-line value as hexadecimal.
    return /^[\da-f]+$/i.test(stdout.trim()) ? Buffer.from(stdout.trim(), 'hex').toString() : stdout;
  },
};

function read<Kind extends keyof Named>(kind: Kind, config: KeyConfig, context: KeyContext): Promise<string> {
  return PROVIDERS[kind]((config as Named)[kind], context);
}

/** Reads the App's key from the one provider that the configuration names. There is no fallback to another. */
export async function loadPrivateKey(config: KeyConfig, context: KeyContext): Promise<KeyObject> {
  const [kind] = Object.keys(config) as [keyof Named];
  const pem = await read(kind, config, context);
  const unusable = new InputError(`app.privateKey.${kind} holds no RSA private key. Use the App's .pem from GitHub.`);
  let key: KeyObject;
  try {
    key = createPrivateKey(pem);
  } catch {
    throw unusable;
  }
  if (key.asymmetricKeyType !== 'rsa') throw unusable;
  return key;
}
