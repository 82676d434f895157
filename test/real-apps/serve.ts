// Starts one real app, to look at or to walk by hand: npx tsx test/real-apps/serve.ts gitea

import { readdirSync } from 'node:fs';
import { PASSWORD, type RealApp, start } from './hosting/real-app.ts';

const folder = new URL('apps/', import.meta.url);
const files = readdirSync(folder).filter((file) => file.endsWith('.ts'));
const modules = await Promise.all(files.map((file) => import(new URL(file, folder).href)));
const apps = modules.flatMap(Object.values).filter((value): value is RealApp => 'serve' in Object(value));

const app = apps.find(({ name }) => name === process.argv[2]);
if (!app) {
  console.error(`Name the app to start: ${apps.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

// Listening from the outset means that a signal during start-up still ends in a clean stop.
const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
console.error(`Starting ${app.name}. The first start installs it, which can take minutes.`);
const { url, inbox, stop } = await start(app);
console.log(JSON.stringify({ url, inbox, APP_PASSWORD: PASSWORD, ...app.secrets }, null, 2));
console.error('Press Ctrl+C to stop it.');
await signalled;
await stop();
