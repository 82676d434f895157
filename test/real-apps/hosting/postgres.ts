import { existsSync, readdirSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromDebian } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { giveToUnprivileged, run, type Stop, startServer, unprivileged } from '../../fixtures/programs.ts';
import { startInstance } from './instance.ts';

export interface Postgres {
  port: number;
  /** The rows as `psql` prints them unaligned: one a line, with `|` between columns. */
  sql(query: string): Promise<string>;
  /** Shuts down and copies the data to `template`, from which later servers can start. */
  saveAs(template: string): Promise<void>;
  stop: Stop;
}

const debianVersions = '/usr/lib/postgresql';

function installedVersion(): string | undefined {
  const versions = existsSync(debianVersions) ? readdirSync(debianVersions) : [];
  return versions.findLast((version) => existsSync(join(debianVersions, version, 'bin', 'initdb')));
}

/** Installs Debian's PostgreSQL if it is missing, and returns its major version. */
export async function installPostgres(): Promise<string> {
  if (!installedVersion()) await installFromDebian(['postgresql']);
  const version = installedVersion();
  if (!version) throw new Error(`PostgreSQL is not in ${debianVersions}.`);
  return version;
}

/** A server of its own, empty or with a copy of `template`. Its user and its database are both `postgres`. */
export async function startPostgres(template?: string): Promise<Postgres> {
  const bin = join(debianVersions, await installPostgres(), 'bin');
  return startInstance('postgres', async (folder, onStop) => {
    const data = join(folder, 'data');
    const options = { ...unprivileged, cwd: folder, env: { LC_ALL: 'C' } };
    if (template) await cp(template, data, { recursive: true });
    await giveToUnprivileged(folder);
    if (!template) await run(join(bin, 'initdb'), ['-A', 'trust', '-E', 'UTF8', '-U', 'postgres', '-N', data], options);

    const port = await freePort();
    const address = ['-h', '127.0.0.1', '-p', String(port)];
    const sql = async (query: string): Promise<string> =>
      (
        await run(join(bin, 'psql'), [...address, '-U', 'postgres', '-XAtq', '-v', 'ON_ERROR_STOP=1'], {
          ...options,
          input: query,
        })
      ).trimEnd();
    // No Unix socket and no fsync: the data is thrown away.
    const args = [...address, '-D', data, '-k', '', '-F'];
    const shutDown = await startServer(join(bin, 'postgres'), args, options, () => sql('select 1'));
    onStop(shutDown);
    const saveAs = async (destination: string): Promise<void> => {
      await shutDown();
      await cp(data, destination, { recursive: true });
    };
    return { port, sql, saveAs };
  });
}
