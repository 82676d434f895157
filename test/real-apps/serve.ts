// Starts one real app, to look at or to walk by hand: npx tsx test/real-apps/serve.ts gitea

import type { Stop } from '../fixtures/programs.ts';
import * as evershop from './apps/evershop.ts';
import * as gitea from './apps/gitea.ts';
import * as todomvc from './apps/todomvc.ts';

const starters = new Map<string, () => Promise<{ stop: Stop }>>([
  ['evershop', evershop.start],
  ['gitea', gitea.start],
  ['gitea-confirm-email', () => gitea.start({ confirmEmail: true })],
  ['todomvc', todomvc.start],
]);

const name = process.argv[2] ?? '';
const start = starters.get(name);
if (!start) {
  console.error(`Name the app to start: ${[...starters.keys()].join(', ')}.`);
  process.exit(2);
}

// Listening from the outset means that a signal during start-up still ends in a clean stop.
const signalled = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
console.error(`Starting ${name}. The first start installs it, which can take minutes.`);
const app = await start();
console.log(JSON.stringify(app, null, 2));
console.error('Press Ctrl+C to stop it.');
await signalled;
await app.stop();
