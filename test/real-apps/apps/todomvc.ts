import { once } from 'node:events';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { fileData } from '../hosting/files.ts';
import type { RealApp } from '../hosting/real-app.ts';

const version = '0.1.1';
const installApp = (): Promise<string> =>
  cached(`todomvc-${version}`, (folder) => installFromNpm(folder, [`todomvc@${version}`]));

/** The items live in the browser's storage, so each goal starts with none, and the template is empty. */
export const todomvc: RealApp = {
  name: 'todomvc',
  storesInBrowser: true,

  async install() {
    await installApp();
    return cached(`todomvc-${version}-data`, async () => {});
  },

  async serve({ folder, port, onStop }) {
    const server = createRequire(join(await installApp(), 'package.json'))('todomvc').listen(port, '127.0.0.1');
    await once(server, 'listening');
    onStop(async () => server.close().closeAllConnections());
    return fileData(folder);
  },

  effects: {},
  refusedAt: { remove: 'click button within {{first}}' },
};
