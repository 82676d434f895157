import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromNpm } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { expectOk, type ProcessOptions, run, type Stop, startServer } from '../../fixtures/programs.ts';
import { startInstance } from '../hosting/instance.ts';
import { installPostgres, type Postgres, startPostgres } from '../hosting/postgres.ts';
import { admin, customer, seedThroughApi } from './evershop-seed.ts';

export interface EverShop {
  url: string;
  customer: typeof customer;
  admin: typeof admin;
  sql: Postgres['sql'];
  /** Keeps the address and the data, and resets the limit of 8 sign-ins or sign-ups in 15 minutes. */
  restart(): Promise<void>;
  stop: Stop;
}

const version = '2.2.1';
const bin = 'node_modules/@evershop/evershop/dist/bin';
const cli = `${bin}/evershop.js`;
const preload = new URL('evershop-preload.mjs', import.meta.url).href;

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

async function configure(app: string, database: Postgres): Promise<{ url: string; options: ProcessOptions }> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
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
  return { url, options: { cwd: app, env } };
}

function serve(url: string, options: ProcessOptions): Promise<Stop> {
  return startServer(process.execPath, ['--import', preload, cli, 'start'], options, () => expectOk(url));
}

async function seed(app: string, template: string): Promise<void> {
  const seeding = await startInstance('evershop', async (_, onStop) => {
    const database = await startPostgres();
    onStop(database.stop);
    const { url, options } = await configure(app, database);
    const stopServer = await serve(url, options);
    onStop(stopServer);
    const evershop = (...args: string[]): Promise<string> => run(process.execPath, [cli, ...args], options);
    await evershop('seed', '--attributes', '--categories', '--collections', '--products');
    await evershop('user:create', '--name', admin.name, '--email', admin.email, '--password', admin.password);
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

/** Builds the app and seeds the database that each start copies. It takes a few minutes the first time. */
async function install(): Promise<{ app: string; template: string }> {
  const postgres = await installPostgres();
  const app = await cached(`evershop-${version}`, build);
  const template = await cached(`evershop-${version}-postgres-${postgres}`, (folder) => seed(app, folder));
  return { app, template };
}

/** The checkout page asks for js.stripe.com: mute that host. */
export async function start(): Promise<EverShop> {
  const { app, template } = await install();
  return startInstance('evershop', async (_, onStop) => {
    const database = await startPostgres(template);
    onStop(database.stop);
    const { url, options } = await configure(app, database);
    let stopServer = await serve(url, options);
    onStop(() => stopServer());
    const restart = async (): Promise<void> => {
      await stopServer();
      stopServer = await serve(url, options);
    };
    return { url, customer, admin, sql: database.sql, restart };
  });
}
