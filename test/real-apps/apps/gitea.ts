import { copyFile, cp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromConda, installFromDebian } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { expectOk, giveToUnprivileged, run, type Stop, startServer, unprivileged } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { startInstance } from '../hosting/instance.ts';
import { type AppData, PASSWORD, type RealApp, type Site } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '1.25.5';
const installPrograms = (): Promise<string> => installFromConda([`gitea=${version}`, 'mailpit=1.30.1']);
const env = { USER: 'gitea' };

function settings({ folder, port, url }: Omit<Site, 'onStop'>, smtpPort: number, confirmEmail: boolean): string {
  return `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[service]
REGISTER_EMAIL_CONFIRM = ${confirmEmail}
[mailer]
ENABLED = true
PROTOCOL = smtp
SMTP_ADDR = 127.0.0.1
SMTP_PORT = ${smtpPort}
FROM = gitea@example.test
[cron.update_checker]
ENABLED = false
; These three would let a walk make the server call an address outside the browser's guard.
[migrations]
ALLOWED_DOMAINS = none.invalid
[webhook]
ALLOWED_HOST_LIST = none.invalid
[openid]
ENABLE_OPENID_SIGNIN = false
ENABLE_OPENID_SIGNUP = false
`;
}

async function startMailpit(bin: string, folder: string): Promise<{ url: string; smtpPort: number; stop: Stop }> {
  const [port, smtpPort] = await Promise.all([freePort(), freePort()]);
  const url = `http://127.0.0.1:${port}`;
  const addresses = ['--listen', `127.0.0.1:${port}`, '--smtp', `127.0.0.1:${smtpPort}`];
  const args = [...addresses, '--database', 'mail.db', '--disable-version-check', '--smtp-disable-rdns'];
  const stop = await startServer(join(bin, 'mailpit'), args, { cwd: folder, env: {} }, () => expectOk(url));
  return { url, smtpPort, stop };
}

/** Makes the folder one that Gitea can run in, and returns the start of its command line. */
async function configure(folder: string, settings: string): Promise<[string, ...string[]]> {
  // A copy, because `nobody` cannot read a cache in root's home.
  await copyFile(join(await installPrograms(), 'gitea'), join(folder, 'gitea'));
  await writeFile(join(folder, 'app.ini'), settings);
  await giveToUnprivileged(folder);
  return [join(folder, 'gitea'), '--config', join(folder, 'app.ini')];
}

async function seed(template: string): Promise<void> {
  const seeding = await startInstance('gitea', async (folder) => {
    // These commands neither listen nor send mail, so the ports go unused.
    const [gitea, ...config] = await configure(
      folder,
      settings({ folder, port: 1, url: 'http://127.0.0.1:1' }, 1, false),
    );
    const command = (...args: string[]): Promise<string> =>
      run(gitea, [...config, ...args], { ...inFolder(folder, env), ...unprivileged });
    await command('migrate');
    const create = ['admin', 'user', 'create', '--password', PASSWORD, '--must-change-password=false'];
    await command(...create, '--username', 'ada', '--email', 'ada@example.test');
    await command(...create, '--username', 'keeper', '--email', 'keeper@example.test', '--admin');
    await cp(join(folder, 'data'), join(template, 'data'), { recursive: true });
    return {};
  });
  await seeding.stop();
}

async function serve(site: Site, confirmEmail: boolean): Promise<AppData> {
  const mail = await startMailpit(await installPrograms(), site.folder);
  site.onStop(mail.stop);
  const gitea = await configure(site.folder, settings(site, mail.smtpPort, confirmEmail));
  await serveSite(site, [...gitea, 'web'], { ...unprivileged, env });
  // The first sign-in stores the browser's language, draws an avatar, and starts the settings' count of revisions.
  const ofAccess = ['user.last_login_unix', 'user.updated_unix', 'user.language', 'user.avatar'];
  const ignored = ['session', 'auth_token', 'notice', 'app_state', ...ofAccess];
  const data = sqliteData(join(site.folder, 'data/gitea.db'), ignored, /^system_setting\|\d+\|'revision'/);
  return { ...data, inbox: mail.url };
}

const NEW_ACCOUNTS = `select name, is_active from user where name not in ('ada', 'keeper')`;

export const gitea: RealApp = {
  name: 'gitea',
  tags: ['open', 'admin'],
  admin: 'admin-sign-in',
  adminPath: '/-/admin',
  secrets: { GITEA_PASSWORD: PASSWORD },

  async install() {
    await installFromDebian(['sqlite3']);
    return cached(`gitea-${version}-data`, seed);
  },

  serve: (site) => serve(site, false),

  // A form that is sent by script reaches its next page through this POST.
  onlyReads: ({ path }) => path === '/-/fetch-redirect',

  effects: {
    'sign-up': [NEW_ACCOUNTS, '{{username}}|1'],
    'set-name': [`select full_name from user where name = 'ada'`, '{{fullName}}'],
    // The next goal deletes the repository, so only the counters of ids show that it was there.
    'create-repository': [
      `select name, seq from sqlite_sequence where name in ('issue', 'repository') order by 1`,
      'issue|1\nrepository|1',
    ],
    'delete-repository': [
      `select seq from sqlite_sequence where name = 'repository' and not exists (select 1 from repository)`,
      '1',
    ],
  },
  refusedAt: { 'sign-up': 'click Register Account', 'delete-repository': 'click Delete This Repository' },
};

/** Here a new account works only after the link in its mail has been followed. */
export const giteaWithMail: RealApp = {
  ...gitea,
  name: 'gitea-confirm-email',
  project: 'gitea',
  tags: ['mail', 'admin'],
  serve: (site) => serve(site, true),
  effects: { 'confirmed-sign-up': [NEW_ACCOUNTS, '{{username}}|1'] },
  refusedAt: { 'confirmed-sign-up': 'click Register Account' },
};
