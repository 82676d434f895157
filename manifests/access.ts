import type { Environment } from './environment.ts';
import { formatHost, hostMatcher, hostOf } from './hosts.ts';
import { InputError } from './input-error.ts';
import type { HeaderEntries } from './oracle.ts';
import type { FileSource } from './policy.ts';
import { Secret } from './secret.ts';
import { MAX_FILE_BYTES } from './yaml-file.ts';

/** The headers, CA and proxy needed to reach staging, with their secrets resolved. */
export interface Access {
  headersFor(url: string): Record<string, string>;
  /** PEM text. */
  ca?: string;
  proxy?: Secret;
}

/** Returns the secret in an environment variable, or throws. */
export type SecretReader = (variable: string) => Secret;

function textOf(entry: string | { secret: string }, read: SecretReader): string {
  return typeof entry === 'string' ? entry : read(entry.secret).reveal().trim();
}

export function resolveHeaders(entries: HeaderEntries | undefined, read: SecretReader): Record<string, string> {
  return Object.fromEntries(Object.entries(entries ?? {}).map(([name, entry]) => [name, textOf(entry, read)]));
}

export async function resolveAccess(environment: Environment, source: FileSource, read: SecretReader): Promise<Access> {
  const { name, port } = hostOf(environment.baseUrl);
  const rules = environment.access.map(({ host, headers, basicAuth }) => {
    const credentials =
      basicAuth && Buffer.from(`${textOf(basicAuth.username, read)}:${textOf(basicAuth.password, read)}`);
    return {
      matches: hostMatcher([host ?? `${formatHost({ name })}:${port}`]),
      headers: {
        ...resolveHeaders(headers, read),
        ...(credentials && { authorization: `Basic ${credentials.toString('base64')}` }),
      },
    };
  });
  const { proxy, caFile } = environment;
  return {
    headersFor: (url) =>
      Object.assign({}, ...rules.filter(({ matches }) => matches(hostOf(url))).map(({ headers }) => headers)),
    proxy: typeof proxy === 'string' ? new Secret('proxy', proxy) : proxy && read(proxy.secret),
    ca: caFile && (await readCa(source, caFile)),
  };
}

export async function readCa(source: FileSource, path: string): Promise<string> {
  const pem = new TextDecoder().decode(await source.read(path, MAX_FILE_BYTES));
  if (pem.includes('-----BEGIN CERTIFICATE-----')) return pem;
  throw new InputError(
    `caFile: ${path} is missing or holds no PEM certificate. Give its path from the folder that holds .greenroom.`,
  );
}
