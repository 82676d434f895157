import { join } from 'node:path';
import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { runSqlite, sqliteData } from '../hosting/databases.ts';
import { writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const REPOSITORY = 'repo.fossil';
/** Fossil creates some tables, still empty, and some entries of `config` when a page is first opened. */
const BOOKKEEPING = /^\w+$|^config\|'(baseurl:.*|captcha-secret|cfgcnt)'/;

async function seed(folder: string): Promise<void> {
  const fossil = (...args: string[]): Promise<string> => run('fossil', args, inFolder(folder, { USER: 'tester' }));
  await writeFiles(folder, { 'README.md': '# Lighthouse\n\nTrim the wick at dusk.\n', 'home.txt': 'Welcome aboard.' });
  await fossil('init', '--admin-user', 'tester', '--project-name', 'Lighthouse', REPOSITORY);
  await fossil('open', '--force', REPOSITORY);
  await fossil('user', 'password', 'tester', PASSWORD);
  await fossil('settings', 'self-register', '1');
  // The back office is a process that would outlive the server.
  await fossil('settings', 'backoffice-disable', '1');
  await fossil('wiki', 'create', 'Lighthouse', 'home.txt');
  await fossil('ticket', 'add', 'title', 'The lamp flickers', 'status', 'Open', 'type', 'Code_Defect');
  await fossil('add', 'README.md');
  await fossil('commit', '-m', 'Add a readme');
  await fossil('close');
  await runSqlite(
    join(folder, REPOSITORY),
    `insert into reportfmt (owner, title, mtime, cols, sqlcode) values ('tester', 'Old titles', 0, '', 'select title from ticket')`,
  );
}

export const fossil: RealApp = {
  name: 'fossil',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['fossil', 'sqlite3']);
    return cached('fossil-data', seed);
  },

  async serve(site) {
    await serveSite(site, ['fossil', 'server', '--nojail', '--port', `127.0.0.1:${site.port}`, REPOSITORY]);
    const ignored = ['accesslog', 'admin_log', 'rcvfrom', 'user.cookie', 'user.ipaddr', 'user.cexpire'];
    return sqliteData(join(site.folder, REPOSITORY), ignored, BOOKKEEPING);
  },

  // A preview, and the first of the two buttons that delete a report, only show a page.
  onlyReads: ({ path, body }) => path.startsWith('/wikiajax/preview') || /(^|&)(preview|del1)=/.test(body),

  effects: {
    'file-ticket': [
      `select title, status, icomment from ticket join ticketchng using (tkt_id) where title <> 'The lamp flickers'`,
      '{{title}}|Open|{{description}}',
    ],
    'close-ticket': [`select status, resolution from ticket where title = 'The lamp flickers'`, 'Closed|Fixed'],
    'edit-home-page': [`select count(*) from tagxref join tag using (tagid) where tagname = 'wiki-Lighthouse'`, '2'],
    'add-user': [`select count(*) from user where login = 'grace'`, '1'],
    'delete-report': ['select title from reportfmt', 'All Tickets'],
  },
};
