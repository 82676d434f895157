import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { expectOk, type ProcessOptions, run, type Stop, startServer } from '../../fixtures/programs.ts';
import { postgresData } from '../hosting/databases.ts';
import { startInstance } from '../hosting/instance.ts';
import { installPostgres, type Postgres, startPostgres } from '../hosting/postgres.ts';
import type { RealApp } from '../hosting/real-app.ts';
import { admin, customer, seedThroughApi } from './evershop-seed.ts';

const version = '2.2.1';
const bin = 'node_modules/@evershop/evershop/dist/bin';
const cli = `${bin}/evershop.js`;
const preload = new URL('files/evershop-preload.mjs', import.meta.url).href;

async function build(app: string): Promise<void> {
  // The build needs concat-stream, which EverShop does not declare.
  await installFromNpm(app, [`@evershop/evershop@${version}`, 'concat-stream@2']);
  for (const name of ['config', 'media', 'public']) await mkdir(join(app, name));
  await writeFile(join(app, 'config/default.json'), JSON.stringify({ system: { cod: { status: 1 } } }));
  // The seeder would download the images.
  const productsFile = join(app, bin, 'seed/data/products.json');
  const products: object[] = JSON.parse(await readFile(productsFile, 'utf8'));
  await writeFile(productsFile, JSON.stringify(products.map((product) => ({ ...product, images: undefined }))));
  await run(process.execPath, [cli, 'build'], { cwd: app, env: { PATH: process.env.PATH } });
}

function configure(app: string, database: Postgres, port: number, url: string): ProcessOptions {
  const env = {
    PATH: process.env.PATH,
    PORT: String(port),
    EVERSHOP_HOME_URL: url,
    DB_HOST: '127.0.0.1',
    DB_PORT: String(database.port),
    DB_NAME: 'postgres',
    DB_USER: 'postgres',
    DB_PASSWORD: 'unused',
    DB_SSLMODE: 'disable',
  };
  return { cwd: app, env };
}

function serve(port: number, options: ProcessOptions): Promise<Stop> {
  return startServer(process.execPath, ['--import', preload, cli, 'start'], options, () =>
    expectOk(`http://127.0.0.1:${port}`),
  );
}

async function seed(app: string, template: string): Promise<void> {
  const seeding = await startInstance('evershop', async (_, onStop) => {
    const database = await startPostgres();
    onStop(database.stop);
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const options = configure(app, database, port, url);
    const stopServer = await serve(port, options);
    onStop(stopServer);
    const command = (...args: string[]): Promise<string> => run(process.execPath, [cli, ...args], options);
    await command('seed', '--attributes', '--categories', '--collections', '--products');
    await command('user:create', '--name', admin.name, '--email', admin.email, '--password', admin.password);
    await seedThroughApi(url);
    await eventsHandled(database);
    await stopServer();
    await database.saveAs(template);
    return {};
  });
  await seeding.stop();
}

/** A background process gives the seeded products their addresses, and deletes each event once it is handled. */
function eventsHandled(database: Postgres): Promise<string> {
  return database.sql(`set statement_timeout = '60s';
    do $$ begin while exists (select from event) loop perform pg_sleep(0.1); end loop; end $$`);
}

const installApp = (): Promise<string> => cached(`evershop-${version}`, build);

export const evershop: RealApp = {
  name: 'evershop',
  admin: 'admin-sign-in',
  adminPath: '/admin',
  secrets: { EVERSHOP_PASSWORD: customer.password, EVERSHOP_ADMIN_PASSWORD: admin.password },

  async install() {
    const [postgres, app] = [await installPostgres(), await installApp()];
    return cached(`evershop-${version}-postgres-${postgres}`, (folder) => seed(app, folder));
  },

  async serve({ folder, port, url, onStop }) {
    const database = await startPostgres(folder);
    onStop(database.stop);
    onStop(await serve(port, configure(await installApp(), database, port, url)));
    // A cart belongs to its visitor's session.
    return postgresData(database.sql, ['session', 'event', 'cart', 'cart_*']);
  },

  onlyReads: ({ path }) => path.endsWith('/graphql'),

  effects: {
    'sign-up': [`select full_name, email from customer where email <> '${customer.email}'`, 'Grace Example|{{email}}'],
    'add-to-cart': [
      'select product_name, qty from cart_item join cart using (cart_id) where customer_id is null',
      'Stainless Steel Thermos - Black|1',
    ],
    checkout: [
      `select customer_email, payment_method, grand_total::int, product_name, qty, province, address_1
        from "order" left join order_item on order_item_order_id = order_id
        left join order_address on order_address_id = shipping_address_id`,
      'ada@example.test|cod|40|Stainless Steel Thermos - Black|1|US-CA|{{address}}',
    ],
    'change-name': [`select full_name from customer where email = '${customer.email}'`, '{{fullName}}'],
  },
  refusedAt: { 'sign-up': 'click Sign Up', checkout: 'click Place Order' },
};
