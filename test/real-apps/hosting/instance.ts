import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Stop } from '../../fixtures/programs.ts';

/**
 * Runs `start` with a new temporary folder. `stop()` undoes what `start` passed to `onStop`, last first, and removes
 * the folder; so does a `start` that fails.
 */
export async function startInstance<T extends object>(
  name: string,
  start: (folder: string, onStop: (stop: Stop) => void) => Promise<T>,
): Promise<T & { stop: Stop }> {
  const folder = await mkdtemp(join(tmpdir(), `greenroom-${name}-`));
  const stops: Stop[] = [() => rm(folder, { recursive: true, force: true })];
  const stop = async (): Promise<void> => {
    for (const step of stops.splice(0).reverse()) await step();
  };
  try {
    return { ...(await start(folder, (step) => stops.push(step))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
