import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, realpath, rm, symlink, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { run } from './processes.ts';

/**
 * The cache folder `name`, made by `fill` if it is missing. The name is a link that appears only once `fill` has
 * finished, so an install that was interrupted, or two at once, never leave half an app behind it.
 */
export async function cached(name: string, fill: (folder: string) => Promise<void>): Promise<string> {
  const root = resolve(process.env.GREENROOM_REAL_APPS || join(homedir(), '.cache', 'greenroom-real-apps'));
  const link = join(root, name);
  if (!existsSync(link)) {
    await mkdir(root, { recursive: true });
    const folder = await mkdtemp(`${link}-`);
    try {
      await fill(folder);
      await symlink(folder, link);
    } catch (error) {
      await rm(folder, { recursive: true, force: true });
      if (!existsSync(link)) throw error;
    }
  }
  return realpath(link);
}

export async function installFromNpm(folder: string, packages: string[]): Promise<void> {
  await writeFile(join(folder, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  await run('npm', ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', ...packages]);
}
