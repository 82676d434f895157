import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cached, installFromNpm, installNode24 } from '../../fixtures/install-cache.ts';
import { fileData, writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { serveSite } from '../hosting/servers.ts';

const version = '5.0.7';
const installApp = (): Promise<string> =>
  cached(`node-red-${version}`, async (folder) =>
    installFromNpm(folder, [`node-red@${version}`], await installNode24()),
  );

const FLOWS = [
  { id: 'main', type: 'tab', label: 'Main' },
  {
    id: 'say',
    z: 'main',
    type: 'inject',
    name: 'Say hello',
    payload: 'Ahoy there',
    payloadType: 'str',
    props: [{ p: 'payload' }],
    repeat: '',
    crontab: '',
    once: false,
    onceDelay: 0.1,
    topic: '',
    x: 140,
    y: 80,
    wires: [['show']],
  },
  {
    id: 'show',
    z: 'main',
    type: 'debug',
    name: 'Show it',
    active: true,
    tosidebar: true,
    complete: 'payload',
    x: 340,
    y: 80,
    wires: [],
  },
  { id: 'second', type: 'tab', label: 'Greeting' },
  { id: 'third', type: 'tab', label: 'Spare' },
];

async function seed(folder: string): Promise<void> {
  const bcrypt = createRequire(join(await installApp(), 'package.json'))('bcryptjs');
  const users = [{ username: 'tester', permissions: '*', password: bcrypt.hashSync(PASSWORD, 4) }];
  const settings = {
    uiHost: '127.0.0.1',
    flowFile: 'flows.json',
    credentialSecret: false,
    adminAuth: { type: 'credentials', users },
    telemetry: { enabled: false, updateNotification: false },
    externalModules: { palette: { allowInstall: false } },
    editorTheme: { tours: false, palette: { catalogues: [] } },
  };
  await writeFiles(folder, { 'flows.json': FLOWS, 'settings.js': `module.exports = ${JSON.stringify(settings)};` });
}

export const nodeRed: RealApp = {
  name: 'node-red',
  admin: 'sign-in',
  // Its nodes run commands and send requests from the server, where Greenroom contains nothing.
  trailsOnly: true,

  install: () => cached(`node-red-${version}-data`, seed),

  async serve(site) {
    const program = join(await installApp(), 'node_modules/node-red/red.js');
    await serveSite(site, [
      await installNode24(),
      program,
      '--userDir',
      site.folder,
      '--port',
      `${site.port}`,
      '--no-telemetry',
    ]);
    // The dot files hold sessions, backups and the layout of the editor's panels.
    return fileData(site.folder, /^\./);
  },

  // The editor saves the layout of its panels by itself, at times that no goal decides.
  onlyReads: ({ path }) => path === '/settings/user',

  effects: {
    'add-flow': ['flows.json', /"label":"Flow 1"/],
    'rename-flow': ['flows.json', /"id":"second","type":"tab","label":"Welcome"/],
    'add-node': ['flows.json', /"type":"debug","z":"main","name":"debug 1"/],
    deploy: ['flows.json', /"id":"show",[^}]*"name":"Print it"/],
    'delete-flow': ['flows.json', /^(?!.*Spare).*"label":"Main"/],
  },
};
