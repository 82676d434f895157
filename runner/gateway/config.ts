import { posix } from 'node:path';
import * as z from 'zod';
import { closed, environmentName, formatVersion, list, numeric, text } from '../../manifests/fields.ts';
import { InputError } from '../../manifests/input-error.ts';
import { workTree } from '../../manifests/policy.ts';
import { MAX_FILE_BYTES, parseYamlFile } from '../../manifests/yaml-file.ts';
import { ANTHROPIC_API, secureUrl } from '../oidc/gateway-protocol.ts';

const positive = numeric(z.int().positive());

const keyProviders = {
  env: environmentName,
  file: text,
  keychain: closed({ service: text, account: text }),
};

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
export type KeyConfig = z.output<typeof privateKey>;

export async function loadGatewayConfig(cwd: string, path: string): Promise<GatewayConfig> {
  const bytes = await workTree(cwd).read(path, MAX_FILE_BYTES);
  if (!bytes) throw new InputError(`${path} is missing. Write it as docs/gateway.md shows, or pass --config FILE.`);
  return parseYamlFile(path, bytes, gatewaySchema).value;
}
