import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { JPEG_QUALITY } from '../../../drivers/privacy.ts';
import { REPOSITORY } from '../../fixtures/project.ts';
import { type Bench, screenshotsIn } from '../bench.ts';
import { type Contestant, TIME } from '../measure.ts';

/** One project of peers/playwright, on the Playwright that Greenroom itself uses. */
export function playwrightTest(
  bench: Bench,
  project: string,
  env: Record<string, string>,
  flags: string[] = [],
): Contestant {
  const root = bench.folder();
  cpSync(join(REPOSITORY, 'test/bench/peers/playwright'), root, { recursive: true });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(root, 'node_modules'));
  const args = [join(REPOSITORY, 'node_modules/playwright/cli.js'), 'test', '--project', project, ...flags];
  return async () => {
    const output = bench.folder();
    const time = await bench.time([...args, '--output', output], root, { ...env, JPEG_QUALITY: String(JPEG_QUALITY) });
    return { [TIME]: time, screenshots: screenshotsIn(output) };
  };
}
