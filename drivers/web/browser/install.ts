import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { Variables } from '../../../manifests/secret.ts';

export interface InstallOptions {
  withDeps?: boolean;
  onlyShell?: boolean;
}

/** Runs the installer of Greenroom's own Playwright. `npx playwright` may be the project's, which wants another build. */
export async function installChromium({ withDeps, onlyShell }: InstallOptions, env: Variables): Promise<boolean> {
  const cli = join(dirname(createRequire(import.meta.url).resolve('playwright/package.json')), 'cli.js');
  const flags = [...(withDeps ? ['--with-deps'] : []), ...(onlyShell ? ['--only-shell'] : [])];
  const installer = spawn(process.execPath, [cli, 'install', ...flags, 'chromium'], { env, stdio: 'inherit' });
  const [code] = await once(installer, 'exit');
  return code === 0;
}
