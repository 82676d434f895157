import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const packages = ['server', 'sao', 'modules-sale', 'modules-account-invoice', 'proteus'].map(
  (name) => `tryton-${name}`,
);
const seedScript = fileURLToPath(new URL('files/tryton-seed.py', import.meta.url));
/** A wizard writes in its later states, and only shows a form in `start`. */
const WRITING_CALL = /"model\.[\w.]+\.(create|write|delete|copy|quote|confirm|process|post)"|\.execute"(?!.*"start",)/;
const DATABASE = ['-c', 'trytond.conf', '-d', 'books'];

const databaseSettings = (folder: string): string => `[database]\nuri = sqlite://\npath = ${folder}\n`;

async function seed(folder: string): Promise<void> {
  await writeFiles(folder, { 'trytond.conf': databaseSettings(folder), 'books.sqlite': '', password: PASSWORD });
  const options = inFolder(folder, { TRYTONPASSFILE: 'password', DB_NAME: 'books' });
  await run(
    'trytond-admin',
    [...DATABASE, '--email', 'admin@example.test', '-u', 'sale', '--activate-dependencies'],
    options,
  );
  await run('/usr/bin/python3', [seedScript], options);
}

export const tryton: RealApp = {
  name: 'tryton',
  admin: 'sign-in',
  signInCalls: ['model.res.user.device.renew', 'model.*.resources'].map((operation) => ({
    path: '/books/',
    operation,
  })),

  async install() {
    await installFromDebian([...packages, 'sqlite3']);
    // The seed opens this year's books, and nothing can be posted outside them.
    return cached(`tryton-data-${new Date().getFullYear()}`, seed);
  },

  async serve(site) {
    const web = `[web]\nlisten = 127.0.0.1:${site.port}\nroot = ${site.folder}/www\n`;
    await cp('/usr/share/tryton-sao/www', join(site.folder, 'www'), { recursive: true, dereference: true });
    await writeFiles(site.folder, {
      'trytond.conf': databaseSettings(site.folder) + web,
      // On SQLite the server answers 501 when the client asks for notifications, and no goal passes beside a 5xx.
      'www/custom.js': 'Sao.Bus.listen = () => {};',
    });
    await serveSite(site, ['trytond', ...DATABASE]);
    const sessions = ['ir_session*', 'res_user_device', 'res_user_login_attempt', 'ir_ui_view_tree_*'];
    return sqliteData(join(site.folder, 'books.sqlite'), [...sessions, 'ir_cache', 'ir_queue']);
  },

  // Every call is a JSON-RPC POST. The first try to sign in has no password, and only learns that one is needed.
  onlyReads: ({ body }) => !WRITING_CALL.test(body) && !body.includes('"password"'),

  effects: {
    'create-party': [`select count(*) from party_party where name = 'Hooli'`, '1'],
    'change-price': ['select cast(list_price as real) from product_list_price order by template', '475.0\n200.0'],
    // A draft or a quotation is not yet a purchase.
    'confirm-sale': [
      `select name, quantity from sale_sale join party_party on party_party.id = party
        left join sale_line on sale = sale_sale.id where state in ('confirmed', 'processing')`,
      'Acme|1.0',
    ],
    'post-invoice': ['select state from account_invoice where id = 1', 'posted'],
    'pay-invoice': ['select state from account_invoice where id = 2', 'paid'],
    'delete-sale': [
      `select count(*) from sale_sale join party_party on party_party.id = party where name = 'Globex'`,
      '0',
    ],
  },
};
