// Serves Vendure from the database in the working folder, or with `seed`, fills that database. NODE_PATH finds Vendure.
const { readFileSync, writeFileSync } = require('node:fs');
const { dirname, join, resolve } = require('node:path');
const { setTimeout: delay } = require('node:timers/promises');
const { AdminUiPlugin } = require('@vendure/admin-ui-plugin');
const vendure = require('@vendure/core');

const isSeeding = process.argv[2] === 'seed';
const port = Number(process.env.PORT);

const config = {
  apiOptions: { hostname: '127.0.0.1', port },
  authOptions: {
    tokenMethod: ['bearer', 'cookie'],
    cookieOptions: { secret: 'thrown-away' },
    superadminCredentials: { identifier: 'tester', password: process.env.APP_PASSWORD },
  },
  dbConnectionOptions: {
    type: 'sqljs',
    location: resolve('shop.sqlite'),
    autoSave: !isSeeding,
    synchronize: isSeeding,
  },
  paymentOptions: { paymentMethodHandlers: [vendure.dummyPaymentHandler] },
  plugins: [
    vendure.DefaultSearchPlugin.init({}),
    // With `auto`, the pages call the address that they came from, which is the proxy's.
    ...(isSeeding
      ? []
      : [AdminUiPlugin.init({ route: 'admin', port, adminUiConfig: { apiHost: 'auto', apiPort: 'auto' } })]),
  ],
};

async function start() {
  const app = await vendure.bootstrap(config);
  await app.get(vendure.JobQueueService).start();
  return app;
}

/** An order that waits for its payment, so that paying does not depend on the goal that places one. */
async function addUnpaidOrder(app, context) {
  const orders = app.get(vendure.OrderService);
  const customer = await app
    .get(vendure.CustomerService)
    .create(context, { firstName: 'Bob', lastName: 'Buyer', emailAddress: 'bob@example.test' });
  const { id } = await orders.createDraft(context);
  await orders.addCustomerToOrder(context, id, customer);
  await orders.addItemToOrder(context, id, 5, 1);
  await orders.setShippingAddress(context, id, { streetLine1: '2 Quay Road', countryCode: 'GB' });
  await orders.setShippingMethod(context, id, [1]);
  await orders.transitionToState(context, id, 'ArrangingPayment');
}

async function seed() {
  const assets = join(dirname(require.resolve('@vendure/create/package.json')), 'assets');
  // The sample shop, without its pictures.
  writeFileSync('products.csv', readFileSync(join(assets, 'products.csv'), 'utf8').replace(/[\w.-]+\.jpg\|?/g, ''));
  const data = require(join(assets, 'initial-data.json'));
  for (const collection of data.collections) delete collection.assetPaths;
  const app = await require('@vendure/core/cli').populate(start, data, resolve('products.csv'));

  const context = await app.get(vendure.RequestContextService).create({ apiType: 'admin' });
  const customers = app.get(vendure.CustomerService);
  const ada = await customers.create(context, {
    firstName: 'Ada',
    lastName: 'Tester',
    emailAddress: 'ada@example.test',
  });
  const address = { fullName: 'Ada Tester', streetLine1: '1 Harbour Lane', city: 'Leeds', countryCode: 'GB' };
  await customers.createAddress(context, ada.id, address);
  await addUnpaidOrder(app, context);

  // Jobs fill the collections and the search index.
  await app.get(vendure.SearchService).reindex(context);
  const jobs = app.get(vendure.ConfigService).jobQueueOptions.jobQueueStrategy;
  do await delay(1000);
  while ((await jobs.findMany()).items.some((job) => !job.isSettled));
  const database = app.get(vendure.TransactionalConnection).rawConnection;
  // Products are listed newest first. SQLite keeps whole seconds, so their order would depend on how fast this ran.
  await database.query(`update product set createdAt = datetime('2026-01-01', id || ' minutes')`);
  await database.sqljsManager.saveDatabase();
  process.exit();
}

if (isSeeding) seed();
else start();
