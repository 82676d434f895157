// Reads package.json for the commands that would start the app.

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { hostOf, isLoopback } from '../../manifests/hosts.ts';

export interface AppCommands {
  prepare?: string;
  start: string;
}

/** In the order in which they are preferred. */
const SERVING_SCRIPTS = ['start', 'dev', 'preview', 'serve'];
const VITE_PREVIEW_PORT = 4173;
const LOCK_FILES = { pnpm: 'pnpm-lock.yaml', yarn: 'yarn.lock', bun: 'bun.lock' };
/** These commands serve what `build` has made. A development server compiles as it goes. */
const SERVES_A_BUILD = /\b(next start|preview|remix-serve|react-router-serve)\b|\b(dist|build|out|\.output)\b/;

const packageSchema = z.object({
  scripts: z.record(z.string(), z.string().catch('')),
  packageManager: z.string().optional(),
});

function managerOf(folder: string, declared = ''): string {
  const [name] = Object.entries(LOCK_FILES).find(
    ([manager, lock]) => declared.startsWith(`${manager}@`) || existsSync(join(folder, lock)),
  ) ?? ['npm'];
  return name;
}

/** Undefined if the app is on another machine, or the folder has no readable package.json with a script that serves. */
export async function appCommands(
  folder: string,
  baseUrl: string,
  warn: (line: string) => void,
): Promise<AppCommands | undefined> {
  const { name: host, port } = hostOf(baseUrl);
  const found = await readFile(join(folder, 'package.json'))
    .then((bytes) => packageSchema.parse(JSON.parse(new TextDecoder().decode(bytes))))
    .catch((error: unknown) => {
      if (error instanceof SyntaxError) warn('package.json is not valid JSON, so no start command is offered.');
    });
  if (!found || !isLoopback(host)) return undefined;
  const { scripts, packageManager } = found;
  const serving = SERVING_SCRIPTS.filter((name) => scripts[name]);
  // A script such as "dev:staging" is taken only for naming the port, and never if it speaks of production.
  const variants = Object.keys(scripts).filter(
    (name) =>
      /^\w+:[\w-]+$/.test(name) && SERVING_SCRIPTS.includes(name.split(':')[0] ?? '') && !/prod|live/i.test(name),
  );
  const script =
    [...serving, ...variants].find((name) => new RegExp(`\\b${port}\\b`).test(scripts[name] ?? '')) ??
    (port === VITE_PREVIEW_PORT && scripts.preview ? 'preview' : serving[0]);
  if (!script) return undefined;
  const run = `${managerOf(folder, packageManager)} run`;
  const needsBuild = scripts.build && SERVES_A_BUILD.test(scripts[script] ?? '');
  return { ...(needsBuild && { prepare: `${run} build` }), start: `${run} ${script}` };
}
