import { join } from 'node:path';
import { cached, installFromDebian } from '../../fixtures/install-cache.ts';
import { runSqlite, sqliteData } from '../hosting/databases.ts';
import { copyPackageFolder, writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { phpServer, serveSite } from '../hosting/servers.ts';

const DATABASE = 'site/adminer/shop.db';

const TABLES = `
create table customers (id integer primary key, name text not null, city text);
create table orders (id integer primary key, customer_id integer references customers (id), item text, total real);
create table coupons (id integer primary key, code text);
create table old_prices (id integer primary key, price real);
insert into customers values (1, 'Acme', 'Leeds'), (2, 'Globex', 'York');
insert into orders values (1, 1, 'Blue mug', 12), (2, 1, 'Red plate', 9), (3, 2, 'Teapot', 30);
insert into coupons values (1, 'SPRING'), (2, 'WINTER');`;

/** SQLite has no passwords, so one plugin supplies one. The other turns the check for updates off. */
const ENTRY_PAGE = `<?php
function adminer_object() {
  require_once '../plugins/plugin.php';
  require_once '../plugins/login-password-less.php';
  require_once '../plugins/version-noverify.php';
  $hash = password_hash('${PASSWORD}', PASSWORD_BCRYPT, ['cost' => 4]);
  return new AdminerPlugin([new AdminerLoginPasswordLess($hash), new AdminerVersionNoverify()]);
}
require './index.php';
`;

async function seed(folder: string): Promise<void> {
  await copyPackageFolder('/usr/share/adminer', join(folder, 'site'));
  await writeFiles(folder, { 'site/adminer/shop.php': ENTRY_PAGE });
  await runSqlite(join(folder, DATABASE), TABLES);
}

export const adminer: RealApp = {
  name: 'adminer',
  admin: 'sign-in',
  adminPath: '/adminer/shop.php?sqlite=&username=&db=shop.db',

  async install() {
    await installFromDebian(['adminer', 'php-cli', 'php-sqlite3', 'sqlite3']);
    return cached('adminer-data', seed);
  },

  async serve(site) {
    await serveSite(site, phpServer(site, 'site'), { ready: '/adminer/shop.php' });
    return sqliteData(join(site.folder, DATABASE));
  },

  onlyReads: ({ body }) => /name="query"\s+select /i.test(body),

  effects: {
    'insert-customer': ['select name, city from customers where id > 2', '{{name}}|{{city}}'],
    'edit-total': ['select total from orders order by id', '12.0\n11.5\n30.0'],
    'delete-row': ['select code from coupons', 'SPRING'],
    'drop-table': [`select name from sqlite_master where type = 'table' order by 1`, 'coupons\ncustomers\norders'],
  },
};
