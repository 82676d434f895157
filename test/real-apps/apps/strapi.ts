import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { cached, installFromDebian, installFromNpm, installNode24 } from '../../fixtures/install-cache.ts';
import { run } from '../../fixtures/programs.ts';
import { sqliteData } from '../hosting/databases.ts';
import { writeFiles } from '../hosting/files.ts';
import { PASSWORD, type RealApp } from '../hosting/real-app.ts';
import { inFolder, serveSite } from '../hosting/servers.ts';

const version = '5.61.0';
const dependencies = {
  '@strapi/strapi': version,
  react: '18',
  'react-dom': '18',
  'react-router-dom': '6',
  'styled-components': '6',
  'better-sqlite3': '13',
};
const CLI = 'node_modules/@strapi/strapi/bin/strapi.js';
const env = { STRAPI_TELEMETRY_DISABLED: 'true', STRAPI_DISABLE_UPDATE_NOTIFICATION: 'true' };

const PRODUCT = {
  kind: 'collectionType',
  collectionName: 'products',
  info: { singularName: 'product', pluralName: 'products', displayName: 'Product' },
  options: { draftAndPublish: true },
  attributes: {
    name: { type: 'string', required: true },
    price: { type: 'decimal' },
    size: { type: 'enumeration', enum: ['small', 'large'] },
  },
};

const exported = (value: object): string => `module.exports = ${JSON.stringify(value)};`;
const core = (part: string): string =>
  `module.exports = require('@strapi/strapi').factories.createCore${part}('api::product.product');`;

const FILES = {
  'package.json': {
    name: 'catalogue',
    version: '1.0.0',
    strapi: { telemetryDisabled: true },
    dependencies: {
      ...dependencies,
      react: '^18.0.0',
      'react-dom': '^18.0.0',
      'react-router-dom': '^6.0.0',
      'styled-components': '^6.0.0',
    },
  },
  // The port comes from PORT.
  'config/server.js': exported({
    host: '127.0.0.1',
    app: { keys: ['a', 'b'] },
    logger: { updates: { enabled: false } },
  }),
  'config/admin.js': exported({
    auth: { secret: 'thrown-away' },
    apiToken: { salt: 'thrown-away' },
    transfer: { token: { salt: 'thrown-away' } },
    secrets: { encryptionKey: 'thrown-away' },
    autoOpen: false,
    ai: { enabled: false },
    flags: { nps: false, promoteEE: false },
  }),
  'config/database.js': exported({
    connection: { client: 'sqlite', connection: { filename: 'data.db' }, useNullAsDefault: true },
  }),
  'public/uploads/.keep': '',
  'src/admin/app.js': 'export default { config: { tutorials: false, notifications: { releases: false } } };',
  'src/api/product/content-types/product/schema.json': PRODUCT,
  'src/api/product/routes/product.js': core('Router'),
  'src/api/product/controllers/product.js': core('Controller'),
  'src/api/product/services/product.js': core('Service'),
};

const ADD_PRODUCTS = `require('@strapi/strapi').createStrapi().load().then(async (strapi) => {
  for (const name of ['Red plate', 'Teapot', 'Cracked jug'])
    await strapi.documents('api::product.product').create({ data: { name, price: 9, size: 'small' } });
  await strapi.destroy();
  process.exit();
});`;

async function seed(folder: string): Promise<void> {
  const node = await installNode24();
  const packages = Object.entries(dependencies).map(([name, range]) => `${name}@${range}`);
  const app = await cached(`strapi-${version}`, (folder) => installFromNpm(folder, packages, node));
  await symlink(join(app, 'node_modules'), join(folder, 'node_modules'));
  await writeFiles(folder, FILES);
  const options = inFolder(folder, env);
  await run(node, [CLI, 'build'], options);
  const account = [
    '--email',
    'tester@example.test',
    '--password',
    PASSWORD,
    '--firstname',
    'Tess',
    '--lastname',
    'Tester',
  ];
  await run(node, [CLI, 'admin:create-user', ...account], options);
  await run(node, ['--eval', ADD_PRODUCTS], options);
}

export const strapi: RealApp = {
  name: 'strapi',
  admin: 'sign-in',

  async install() {
    await installFromDebian(['sqlite3']);
    return cached(`strapi-${version}-data`, seed);
  },

  async serve(site) {
    await serveSite(site, [await installNode24(), CLI, 'start'], {
      env: { ...env, PORT: `${site.port}` },
      ready: '/admin',
    });
    return sqliteData(
      join(site.folder, 'data.db'),
      ['strapi_sessions'],
      /^strapi_core_store_settings\|\d+\|'\w+_metrics'/,
    );
  },

  // The pages ask about their permissions by POST, and renew their token when they open.
  onlyReads: ({ path }) => /\/permissions\/check|\/access-token|\/telemetry/.test(path),

  effects: {
    'create-product': [`select name, price, size from products where name = 'Blue mug'`, '{{name}}|12.0|{{size}}'],
    'publish-product': ['select name from products where published_at is not null', 'Red plate'],
    'upload-picture': ['select name from files', 'mug.svg'],
    'invite-editor': [
      `select email, name from admin_users left join admin_users_roles_lnk on user_id = admin_users.id
        left join admin_roles on admin_roles.id = role_id where admin_users.id > 1`,
      '{{editor}}|Editor',
    ],
    'create-token': [`select type from strapi_api_tokens where name = 'Storefront'`, 'read-only'],
    'delete-product': [`select count(*) from products where name = 'Cracked jug'`, '0'],
  },
};
