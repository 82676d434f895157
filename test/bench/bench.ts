import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { browserOnPath } from '../../drivers/web/browser/browser-path.ts';
import { run } from '../fixtures/programs.ts';
import { CLEAN_ENV } from '../fixtures/project.ts';

const NO_CALLS_HOME = { DO_NOT_TRACK: '1', E2E_TELEMETRY_DISABLED: '1', NO_UPDATE_NOTIFIER: '1' };
/** Every server is at 127.0.0.1, so no contestant's browser needs to resolve a name. */
const NO_NAMES = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

export function findBrowser(): string {
  const candidates = [process.env.GREENROOM_CHROMIUM, browserOnPath(process.env, false), chromium.executablePath()];
  const found = candidates.find((path) => path && existsSync(path));
  if (!found) throw new Error('No Chromium was found. Set GREENROOM_CHROMIUM to one.');
  return found;
}

export function screenshotsIn(folder: string): number {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /\.(jpe?g|png)$/.test(path))
    .length;
}

/** What the contestants of one measure share: a Node, a browser, an environment and a scratch folder. */
export class Bench {
  readonly node: string;
  /** The size of the largest suite. */
  readonly goals: number;
  /** Starts the one browser binary. */
  readonly browser: string;
  readonly env: Record<string, string>;
  readonly #root = mkdtempSync(join(tmpdir(), 'greenroom-bench-'));
  readonly #servers: { close(): unknown }[] = [];

  constructor(node: string, goals: number) {
    this.node = node;
    this.goals = goals;
    this.browser = join(this.#root, 'chromium');
    writeFileSync(this.browser, `#!/bin/sh\nexec '${findBrowser().replaceAll("'", "'\\''")}' '${NO_NAMES}' "$@"\n`, {
      mode: 0o755,
    });
    this.env = { ...CLEAN_ENV, ...NO_CALLS_HOME, XDG_CONFIG_HOME: this.folder(), GREENROOM_CHROMIUM: this.browser };
  }

  folder(): string {
    return mkdtempSync(join(this.#root, 'folder-'));
  }

  /** Closes the server when the measure ends. */
  own<Server extends { close(): unknown }>(server: Server): Server {
    this.#servers.push(server);
    return server;
  }

  /** Milliseconds from starting a Node process to its end. Rejects with its output unless it exits with 0. */
  async time(args: string[], cwd: string, env: Record<string, string> = {}): Promise<number> {
    const start = performance.now();
    await run(this.node, args, { cwd, env: { ...this.env, ...env } }).catch((error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    });
    return performance.now() - start;
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => server.close()));
    rmSync(this.#root, { recursive: true, force: true });
  }
}
