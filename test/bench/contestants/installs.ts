import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';

const NODE = '24.16.0';
/** `e2e` with the engine and the model client that its release was built against. */
const E2E = ['e2e@0.23.0', '@e2e-dev/web@0.15.5', 'ai@7.0.163', '@ai-sdk/anthropic@4.0.97'];

export const installE2e = (): Promise<string> => cached('e2e-0.23.0', (folder) => installFromNpm(folder, E2E));

export const installPlaywrightMcp = (): Promise<string> =>
  cached('playwright-mcp-0.0.88', (folder) => installFromNpm(folder, ['@playwright/mcp@0.0.88']));

/** This Node if `e2e` runs on it, else one from conda-forge. */
export async function nodeForE2e(): Promise<string> {
  if (process.versions.node.localeCompare('24.8', 'en', { numeric: true }) >= 0) return process.execPath;
  const folder = await cached(`nodejs-${NODE}`, async (folder) => {
    const args = ['create', '-y', '-p', join(folder, 'env'), '--override-channels', '-c', 'conda-forge'];
    await run('micromamba', [...args, `nodejs=${NODE}`]).catch((cause) => {
      if (cause.code !== 'ENOENT') throw cause;
      throw new Error('e2e needs a newer Node. Use Node 24.8 or later, or put micromamba on the PATH.', { cause });
    });
  });
  return join(folder, 'env/bin/node');
}
