import { execFile } from 'node:child_process';
import { createPrivateKey, type KeyObject } from 'node:crypto';
import type { Stats } from 'node:fs';
import { lstat, readFile } from 'node:fs/promises';
import { dirname, posix, resolve } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { closed, environmentName, formatVersion, list, numeric, text } from '../../manifests/fields.ts';
import { InputError } from '../../manifests/input-error.ts';
import { workTree } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { childEnvironment } from '../../manifests/secret.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../../manifests/yaml-file.ts';
import { ANTHROPIC_API, secureUrl } from '../oidc/gateway-protocol.ts';

const positive = numeric(z.int().positive());

const keyProviders = { env: environmentName, file: text, keychain: closed({ service: text, account: text }) };

const privateKey = closed(z.object(keyProviders).partial().shape).refine(
  (named) => Object.keys(named).length === 1,
  `Name exactly one of: ${Object.keys(keyProviders).join(', ')}.`,
);

const pinnedWorkflow = z
  .string()
  .regex(
    /^[\w.-]+\/[\w.-]+\/\.github\/workflows\/[^@/]+@[\da-f]{40}$/,
    'Write OWNER/REPO/.github/workflows/gate.yml@COMMIT with the full commit id: a branch or a tag can be moved.',
  );

const repository = closed({
  /** The numeric id, because someone else can take over a repository's name. */
  id: positive,
  workflows: list(pinnedWorkflow).refine((pins) => pins.length > 0, 'Name the workflow that may ask for a token.'),
  /** The folder that holds .greenroom. */
  directory: text.transform((path) => posix.join('/', path).slice(1)).default(''),
  selfHosted: z.boolean().default(false),
});

export const gatewaySchema = closed({
  version: formatVersion,
  /** The gateway's public URL, which is also the audience of the jobs' OIDC tokens. */
  url: secureUrl,
  listen: closed({
    host: text.default('127.0.0.1'),
    port: numeric(z.int().min(0).max(65_535)).default(8080),
  }).prefault({}),
  app: closed({ id: text, privateKey }),
  repositories: list(repository)
    .refine((entries) => entries.length > 0, 'Name at least one repository.')
    .refine((entries) => new Set(entries.map(({ id }) => id)).size === entries.length, 'Name each repository once.'),
  models: list(text),
  /** Input and output tokens for each run. The default covers four goals at their default budget. */
  tokenBudget: positive.default(2_000_000),
  /** For each run. Ten a second is more than a large matrix of walks sends. */
  requestsPerMinute: positive.default(600),
  issuer: secureUrl.default('https://token.actions.githubusercontent.com'),
  githubApi: secureUrl.default('https://api.github.com'),
  modelApi: secureUrl.default(ANTHROPIC_API),
});

export type GatewayConfig = z.output<typeof gatewaySchema>;
export type RepositoryConfig = z.output<typeof repository>;
type KeyConfig = z.output<typeof privateKey>;

export async function loadGatewayConfig(cwd: string, path: string): Promise<GatewayConfig> {
  const bytes = await workTree(cwd).read(path, MAX_FILE_BYTES);
  if (!bytes)
    throw new InputError(`${path} is missing. Write it as docs/reference/gateway.md shows, or pass --config FILE.`);
  return parseYamlFile(path, bytes, gatewaySchema).value;
}

export interface KeyContext {
  /** The base folder for a relative path. */
  folder: string;
  variables: Variables;
  /** The macOS Keychain's command. Its path is absolute, so that the PATH cannot swap it. */
  security?: string;
}

async function requirePrivate(path: string, mode: number, isRightKind: (stats: Stats) => boolean): Promise<void> {
  const stats = await lstat(path).catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`${path} cannot be read (${error.code}). Correct app.privateKey.file.`);
  });
  if (!isRightKind(stats)) throw new InputError(`${path} is a link or a special file. Name the real file.`);
  if (stats.uid !== process.getuid?.()) throw new InputError(`${path} belongs to another user. Change it with chown.`);
  const [actual, wanted] = [stats.mode & 0o777, mode].map((bits) => bits.toString(8));
  if (actual !== wanted) throw new InputError(`${path} has mode ${actual}. Run: chmod ${wanted} ${path}`);
}

function readFromVariable(name: string, { variables }: KeyContext): string {
  const value = variables[name];
  if (!value?.trim()) throw new InputError(`${name} is not set. Set it to the App's private key.`);
  // Many secret stores keep a value on one line.
  return value.replaceAll('\\n', '\n');
}

async function readFromFile(path: string): Promise<string> {
  // Check the folder first: if it is private, nobody else can swap the file between the check and the read.
  await requirePrivate(dirname(path), 0o700, (stats) => stats.isDirectory());
  await requirePrivate(path, 0o600, (stats) => stats.isFile());
  return readFile(path, 'utf8');
}

async function readFromKeychain(service: string, account: string, context: KeyContext): Promise<string> {
  const { variables, security = '/usr/bin/security' } = context;
  const args = ['find-generic-password', '-s', service, '-a', account, '-w'];
  const { stdout } = await promisify(execFile)(security, args, { env: childEnvironment(variables) }).catch(() => {
    throw new InputError(
      `The macOS Keychain gave no password for "${service}" and "${account}". Add it, or use "env" or "file".`,
    );
  });
  // The `security` command prints a multi-line value as hexadecimal.
  return /^[\da-f]+$/i.test(stdout.trim()) ? Buffer.from(stdout.trim(), 'hex').toString() : stdout;
}

/** Reads the App's key from the one provider that the configuration names. There is no fallback to another. */
export async function loadPrivateKey(config: KeyConfig, context: KeyContext): Promise<KeyObject> {
  const { env, file, keychain } = config;
  let pem = '';
  if (env) pem = readFromVariable(env, context);
  else if (file) pem = await readFromFile(resolve(context.folder, file));
  else if (keychain) pem = await readFromKeychain(keychain.service, keychain.account, context);
  const [kind] = Object.keys(config);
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
