import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromConda, installFromDebian } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '7.3.1';
const installPrograms = (): Promise<string> => installFromConda(['python=3.12', `wagtail=${version}`]);

const SETTINGS = `
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
WAGTAILEMBEDS_FINDERS = []
`;

/** By default, SQLite fails one of two transactions that overlap, and Wagtail answers 500. */
const QUEUED_WRITES = `
DATABASES['default']['OPTIONS'] = {'transaction_mode': 'IMMEDIATE', 'timeout': 20}
`;

const SEED = `
from django.contrib.auth.models import User
from home.models import HomePage
User.objects.create_superuser('tester', 'tester@example.test', '${PASSWORD}')
home = HomePage.objects.get()
for title, live in [('Opening hours', True), ('Summer fair', False), ('Old news', True)]:
    home.add_child(instance=HomePage(title=title, live=live)).save_revision()
`;

/** Opening the editor stores a profile and a subscription, with their default values. */
const DEFAULT_ROWS =
  /^wagtailcore_pagesubscription\|\d+\|0\||^wagtailusers_userprofile\|1\|1\|1\|1\|1\|''\|''\|''\|1\|'\{\}'\|'system'\|'default'\|'system'\|1$/;

async function seed(folder: string): Promise<void> {
  const bin = await installPrograms();
  const python = (...args: string[]): Promise<string> => run(join(bin, 'python'), args, inFolder(folder));
  await python(join(bin, 'wagtail'), 'start', 'cms', '.');
  await appendFile(join(folder, 'cms/settings/base.py'), SETTINGS);
  await python('manage.py', 'migrate');
  await python('manage.py', 'shell', '--command', SEED);
}

export const wagtail: RealApp = {
  name: 'wagtail',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['sqlite3']);
    return cached(`wagtail-${version}-data`, seed);
  },

  async serve(site) {
    const python = join(await installPrograms(), 'python');
    await appendFile(join(site.folder, 'cms/settings/base.py'), QUEUED_WRITES);
    await serveSite(site, [python, 'manage.py', 'runserver', '--noreload', `127.0.0.1:${site.port}`], {
      ready: '/admin/login/',
    });
    const ignored = [
      'django_session',
      'django_admin_log',
      '*logentry',
      '*editingsession',
      'auth_user.last_login',
      'wagtailsearch_*',
    ];
    return sqliteData(join(site.folder, 'db.sqlite3'), ignored, DEFAULT_ROWS);
  },

  // The editor draws its preview, and tells other editors that it is open, by POST.
  onlyReads: ({ path }) => /\/preview\/|\/editing-sessions\//.test(path),

  effects: {
    'add-page': [`select url_path, live from wagtailcore_page where title = 'Our team'`, '/home/our-team/|0'],
    'publish-page': [`select live from wagtailcore_page where title = 'Summer fair'`, '1'],
    'upload-document': ['select title, file from wagtaildocs_document', '{{title}}|documents/prices.txt'],
    'add-redirect': ['select old_path, redirect_link from wagtailredirects_redirect', '{{from}}|{{to}}'],
    'add-user': [`select username, email from auth_user where username <> 'tester'`, '{{newUser}}|{{email}}'],
    'delete-page': [`select count(*) from wagtailcore_page where title = 'Old news'`, '0'],
  },
};
