import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { cached, installFromNpm, installNode24 } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { run, type Stop } from '../../fixtures/programs.ts';
import { fileData, writeFiles } from '../hosting/files.ts';
import { type AppData, PASSWORD, type RealApp, type Site } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '6.10.4';
const installApp = (): Promise<string> =>
  cached(`verdaccio-${version}`, async (folder) =>
    installFromNpm(folder, [`verdaccio@${version}`], await installNode24()),
  );

/** With no uplinks, the registry asks no other for a package. */
const CONFIG = {
  storage: './storage',
  auth: { htpasswd: { file: './htpasswd' } },
  web: { title: 'Test registry', gravatar: false },
  uplinks: {},
  packages: { '**': { access: '$all', publish: '$authenticated', unpublish: '$authenticated' } },
  middlewares: { audit: { enabled: false } },
};

const PACKAGES = [
  { name: 'blue-mug', version: '1.0.0', description: 'Holds tea' },
  { name: 'blue-mug', version: '1.1.0', description: 'Holds tea and coffee' },
  { name: 'red-plate', version: '2.0.0', description: 'Holds toast' },
];

async function serve(site: Site): Promise<AppData> {
  const program = join(await installApp(), 'node_modules/verdaccio/bin/verdaccio');
  await serveSite(site, [
    await installNode24(),
    program,
    '--config',
    'config.yaml',
    '--listen',
    `127.0.0.1:${site.port}`,
  ]);
  return fileData(site.folder);
}

async function seed(folder: string): Promise<void> {
  const htpasswd = `tester:{SHA}${createHash('sha1').update(PASSWORD).digest('base64')}\n`;
  await writeFiles(folder, { 'config.yaml': CONFIG, htpasswd });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  let stop: Stop | undefined;
  await serve({ folder, port, url, onStop: (stopServer) => (stop = stopServer) });
  try {
    const source = join(folder, 'source');
    for (const manifest of PACKAGES) {
      await writeFiles(source, {
        'package.json': manifest,
        'README.md': `# About ${manifest.name}\n\nWash it by hand.\n`,
        '.npmrc': `update-notifier=false\n//127.0.0.1:${port}/:_auth=${btoa(`tester:${PASSWORD}`)}\n`,
      });
      await run('npm', ['publish', '--registry', url], inFolder(source));
    }
  } finally {
    await stop?.();
  }
}

/** Its pages change nothing, so no goal has an effect. */
export const verdaccio: RealApp = {
  name: 'verdaccio',
  admin: 'sign-in',
  install: () => cached(`verdaccio-${version}-data`, seed),
  serve,
  effects: {},
};
