import { once } from 'node:events';
import type { Server } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { cached, installFromNpm } from '../hosting/cache.ts';
import type { Stop } from '../hosting/processes.ts';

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
  const server: Server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = async (): Promise<void> => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, frameworks, stop };
}
