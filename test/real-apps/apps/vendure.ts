import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cached, installFromDebian, installFromNpm, installNode24 } from '../../fixtures/install-cache.ts';
import { freePort } from '../../fixtures/loopback.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '3.7.3';
const packages = [...['core', 'admin-ui-plugin', 'create'].map((name) => `@vendure/${name}@${version}`), 'sql.js@1'];
const server = fileURLToPath(new URL('files/vendure-server.cjs', import.meta.url));

async function environment(port: number): Promise<NodeJS.ProcessEnv> {
  const app = await cached(`vendure-${version}`, async (folder) =>
    installFromNpm(folder, packages, await installNode24()),
  );
  return {
    NODE_PATH: join(app, 'node_modules'),
    PORT: `${port}`,
    APP_PASSWORD: PASSWORD,
    VENDURE_DISABLE_TELEMETRY: 'true',
  };
}

async function seed(folder: string): Promise<void> {
  await run(await installNode24(), [server, 'seed'], inFolder(folder, await environment(await freePort())));
}

export const vendure: RealApp = {
  name: 'vendure',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['sqlite3']);
    return cached(`vendure-${version}-data`, seed);
  },

  async serve(site) {
    await serveSite(site, [await installNode24(), server], { env: await environment(site.port), ready: '/admin/' });
    return sqliteData(join(site.folder, 'shop.sqlite'), ['session', 'user.lastLogin', 'user.updatedAt']);
  },

  onlyReads: ({ body }) => !/\bmutation\b/.test(body),

  effects: {
    'change-price': ['select price from product_variant_price where variantId = 1', '119900'],
    'create-product': ['select name from product_translation where baseId > 54', '{{name}}'],
    'create-customer': ['select firstName, emailAddress from customer where id > 2', 'Grace|{{email}}'],
    // A draft is not yet a purchase.
    'place-order': [
      `select state, emailAddress, productVariantId, quantity from "order" o
        left join customer on customer.id = customerId left join order_line on orderId = o.id
        where o.id > 1 and state <> 'Draft'`,
      'ArrangingPayment|ada@example.test|7|1',
    ],
    'add-payment': ['select orderId, amount, transactionId from payment', '1|39980|{{transaction}}'],
    'delete-product': [
      'select name from product join product_translation on baseId = product.id where deletedAt is not null',
      'Light Shade',
    ],
  },
};
