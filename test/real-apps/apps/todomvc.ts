import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { listen } from '../../fixtures/loopback.ts';
import type { Stop } from '../../fixtures/programs.ts';

export interface TodoMvc {
  url: string;
  /** The same app is at `/examples/NAME/` in each of these. */
  frameworks: string[];
  stop: Stop;
}

const version = '0.1.1';
const frameworks = ['react', 'vue', 'angularjs', 'backbone', 'emberjs', 'vanillajs', 'knockoutjs'];

function install(): Promise<string> {
  return cached(`todomvc-${version}`, (folder) => installFromNpm(folder, [`todomvc@${version}`]));
}

/** The items live in the browser's storage, so each new context starts empty. */
export async function start(): Promise<TodoMvc> {
  const app = createRequire(join(await install(), 'package.json'))('todomvc');
  const { host, close } = await listen(createServer(app));
  return { url: `http://${host}`, frameworks, stop: close };
}
