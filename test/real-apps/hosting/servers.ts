import { expectOk, type ProcessOptions, startServer } from '../../fixtures/programs.ts';
import type { Site } from './real-app.ts';

type ServerOptions = ProcessOptions & {
  /** A path that is answered 2xx once the app is ready. */
  ready?: string;
};

/** An app's programs get no variable of this machine but the PATH, and keep their dot files in `folder`. */
export function inFolder(folder: string, env: NodeJS.ProcessEnv = {}): ProcessOptions {
  return { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8', ...env } };
}

/** Starts the site's server in its folder, and waits until it answers. */
export async function serveSite(
  { folder, port, onStop }: Site,
  [command = '', ...args]: string[],
  { ready = '/', env, ...options }: ServerOptions = {},
): Promise<void> {
  const probe = async (): Promise<unknown> => (await expectOk(`http://127.0.0.1:${port}${ready}`)).arrayBuffer();
  onStop(await startServer(command, args, { ...inFolder(folder, env), ...options }, probe));
}

/** PHP's own server, as one process, since its workers would outlive a signal. Sessions stay in the site's folder. */
export function phpServer({ folder, port }: Site, root: string): string[] {
  const settings = ['opcache.enable_cli=1', `session.save_path=${folder}`, `sys_temp_dir=${folder}`];
  return ['php', ...settings.flatMap((setting) => ['-d', setting]), '-S', `127.0.0.1:${port}`, '-t', root];
}
