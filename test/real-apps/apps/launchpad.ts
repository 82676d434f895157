import { createHash } from 'node:crypto';
import { cp, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { fileData, writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const PACKAGES = ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1', 'radix-ui@1.10.1', 'sonner@2.0.8'];
const SOURCE = fileURLToPath(new URL('files/launchpad', import.meta.url));
const NEXT = 'node_modules/next/dist/bin/next';
const NO_TELEMETRY = { NEXT_TELEMETRY_DISABLED: '1' };

const SEED = {
  period: 'Monthly',
  payments: 0,
  projects: [
    { id: 'mercury', name: 'Mercury', budget: 1200.5 },
    { id: 'apollo', name: 'Apollo', budget: 300, shared: true },
    { id: 'gemini', name: 'Gemini', budget: 75.25 },
    { id: 'skylab', name: 'Skylab', budget: 0 },
  ],
};

const digestOf = (parts: string[]): string => createHash('sha256').update(parts.join()).digest('hex').slice(0, 12);

/** The build's name follows its source, so an edit to the app needs no clearing of the cache. */
async function build(): Promise<string> {
  return cached(`launchpad-${digestOf([...PACKAGES, ...(await fileData(SOURCE).content())])}`, async (folder) => {
    await installFromNpm(folder, PACKAGES);
    await cp(SOURCE, folder, { recursive: true });
    await run(process.execPath, [NEXT, 'build'], inFolder(folder, NO_TELEMETRY));
  });
}

/** A Next.js app with server actions and Radix, written for these tests. `fault` names the feature to break. */
export const launchpadWith = (fault: string): RealApp => ({
  name: 'launchpad',
  tags: ['everyday'],
  admin: 'admin',
  adminPath: '/projects',
  install: () =>
    cached(`launchpad-${digestOf([JSON.stringify(SEED)])}-data`, (folder) => writeFiles(folder, { 'data.json': SEED })),

  async serve(site) {
    const [app, file] = [await build(), join(site.folder, 'data.json')];
    await writeFiles(site.folder, { fault });
    await serveSite(site, [process.execPath, join(app, NEXT), 'start', app, '-H', '127.0.0.1', '-p', `${site.port}`], {
      ready: '/login',
      env: { ...NO_TELEMETRY, DATA_FOLDER: site.folder, APP_PASSWORD: PASSWORD },
    });
    const data = async (): Promise<typeof SEED> => JSON.parse(await readFile(file, 'utf8'));
    return {
      content: async () => JSON.stringify(await data(), null, 1).split('\n'),
      // A query is a key of the data, or the id of a project.
      async query(key) {
        const all = await data();
        return JSON.stringify(Reflect.get(all, key) ?? all.projects.find(({ id }) => id === key) ?? null);
      },
    };
  },

  // Set-up and teardown are not the goals' own writes.
  onlyReads: ({ path }) => path.startsWith('/test/'),

  effects: {
    'two-users': ['gemini', /"shared":true/],
    'shared-sub-flow': ['period', '"Yearly"'],
    upgrade: ['payments', '1'],
    'delete-project': ['skylab', 'null'],
  },
});

export const launchpad = launchpadWith('');
