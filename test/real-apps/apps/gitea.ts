import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { expectOk, giveToUnprivileged, run, type Stop, startServer, unprivileged } from '../../fixtures/programs.ts';
import { startInstance } from '../hosting/instance.ts';

export interface Gitea {
  url: string;
  /** Mailpit, which receives all of Gitea's mail. */
  mailUrl: string;
  user: typeof user;
  stop: Stop;
}

const packages = ['gitea=1.25.5', 'mailpit=1.30.1'];
const user = { name: 'ada', email: 'ada@example.test', password: 'correct-horse-battery' };

/** Returns the folder that holds the two programs. */
async function install(): Promise<string> {
  const folder = await cached(packages.join('-').replaceAll('=', '-'), async (folder) => {
    const args = ['create', '-y', '-p', join(folder, 'env'), '--override-channels', '-c', 'conda-forge', ...packages];
    await run('micromamba', args).catch((cause) => {
      if (cause.code !== 'ENOENT') throw cause;
      throw new Error('Gitea and Mailpit come from conda-forge. Install micromamba and put it on the PATH.', { cause });
    });
  });
  return join(folder, 'env', 'bin');
}

function settings(folder: string, port: number, smtpPort: number, confirmEmail: boolean): string {
  return `WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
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

/** With `confirmEmail`, a new account works only after the link in its mail has been followed. */
export async function start({ confirmEmail = false }: { confirmEmail?: boolean } = {}): Promise<Gitea> {
  const bin = await install();
  return startInstance('gitea', async (folder, onStop) => {
    const mail = await startMailpit(bin, folder);
    onStop(mail.stop);

    // A copy, because `nobody` cannot read a cache in root's home.
    const gitea = join(folder, 'gitea');
    await copyFile(join(bin, 'gitea'), gitea);
    const port = await freePort();
    await writeFile(join(folder, 'app.ini'), settings(folder, port, mail.smtpPort, confirmEmail));
    await giveToUnprivileged(folder);

    const options = { ...unprivileged, cwd: folder, env: { HOME: folder, PATH: process.env.PATH, USER: 'gitea' } };
    const config = ['--config', join(folder, 'app.ini')];
    const account = ['--username', user.name, '--email', user.email, '--password', user.password];
    await run(gitea, [...config, 'migrate'], options);
    await run(gitea, [...config, 'admin', 'user', 'create', ...account, '--must-change-password=false'], options);
    const url = `http://127.0.0.1:${port}`;
    onStop(await startServer(gitea, [...config, 'web'], options, () => expectOk(url)));
    return { url, mailUrl: mail.url, user };
  });
}
