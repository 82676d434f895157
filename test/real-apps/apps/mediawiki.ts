import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, phpServer, serveSite } from '../hosting/servers.ts';

const PROGRAM = '/usr/share/mediawiki';

const SETTINGS = `
$wgServer = getenv('WIKI_URL') ?: 'http://127.0.0.1';
$wgCacheDirectory = __DIR__ . '/cache';
$wgUploadDirectory = __DIR__ . '/images';
$wgPingback = false;
$wgUseInstantCommons = false;
$wgEnableEmail = false;
`;

const PAGES = {
  Leuchtturm: 'Der Leuchtturm steht an der Küste. [[Kategorie:Bauwerke]]',
  Hafen: 'Im Hafen liegen drei Boote.',
  Schuppen: 'Der Schuppen steht leer.',
};

const configIn = (folder: string): { MW_CONFIG_FILE: string } => ({
  MW_CONFIG_FILE: join(folder, 'LocalSettings.php'),
});

async function seed(folder: string): Promise<void> {
  const script = (name: string): string => join(PROGRAM, 'maintenance', name);
  const database = ['--dbtype', 'sqlite', '--dbname', 'wiki', '--dbpath', join(folder, 'data')];
  const wiki = ['--lang', 'de', '--scriptpath', '', '--confpath', folder, '--pass', PASSWORD, 'Testwiki', 'Tester'];
  await run('php', [script('install.php'), ...database, ...wiki], inFolder(folder));
  // The installer writes the folder's own path, and each instance is a copy in another folder.
  const file = configIn(folder).MW_CONFIG_FILE;
  await writeFile(file, (await readFile(file, 'utf8')).replaceAll(`"${folder}`, '__DIR__ . "') + SETTINGS);
  const options = inFolder(folder, configIn(folder));
  for (const [title, input] of Object.entries(PAGES))
    await run('php', [script('edit.php'), '--user', 'Tester', '--summary', 'Erste Fassung', title], {
      ...options,
      input,
    });
  await run('php', [script('runJobs.php')], options);
}

const textOf = (title: string): string => `select old_text from page join slots on slot_revision_id = page_latest
  join content on content_id = slot_content_id join text on 'tt:' || old_id = content_address where page_title = '${title}'`;

export const mediawiki: RealApp = {
  name: 'mediawiki',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['mediawiki', 'php-cli', 'php-sqlite3', 'php-intl', 'sqlite3']);
    return cached('mediawiki-data', seed);
  },

  async serve(site) {
    const env = { ...configIn(site.folder), WIKI_URL: site.url };
    await serveSite(site, phpServer(site, PROGRAM), { env, ready: '/api.php' });
    const caches = ['*cache*', 'module_deps', 'searchindex*', 'site_stats', 'updatelog', 'job'];
    const sessions = [
      'user.user_token',
      '*.*_touched',
      'page.page_links_updated',
      'watchlist.wl_notificationtimestamp',
    ];
    return sqliteData(join(site.folder, 'data/wiki.sqlite'), [...caches, ...sessions]);
  },

  // The forms check their fields, and prepare an edit, through the API.
  onlyReads: ({ body }) => /action(=|"\s+)(stashedit|validatepassword|query)/.test(body),

  effects: {
    'edit-page': [textOf('Leuchtturm'), '{{text}}'],
    'create-page': [textOf('Mole'), '{{text}}'],
    'move-page': [textOf('Fischerhafen'), PAGES.Hafen],
    'create-account': [`select count(*) from user where user_name = 'Grete'`, '1'],
    'delete-page': ['select ar_title from archive', 'Schuppen'],
  },
};
