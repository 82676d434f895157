import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Variables } from '../../../manifests/secret.ts';

/** The shell first: it starts in less than half the time. */
const HEADLESS_SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const FULL_BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

export function browserOnPath(variables: Variables, headed: boolean): string | undefined {
  const folders = variables.PATH?.split(delimiter).filter(Boolean) ?? [];
  const names = headed ? FULL_BROWSERS : [...HEADLESS_SHELLS, ...FULL_BROWSERS];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
