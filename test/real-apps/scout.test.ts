// The rates in docs/scout.md. Every trail is deleted, and there is no model key.
import { expect, test } from 'vitest';
import { told } from '../fixtures/project.ts';
import * as evershop from './apps/evershop.ts';
import * as gitea from './apps/gitea.ts';
import * as todomvc from './apps/todomvc.ts';
import { allPassed, endings, realProject } from './walking.ts';

const LOWEST_RATE = 0.7;
const UNSEEN = { tags: ['unseen'] };

/** Prints each goal's ending, and checks that every trail that was recorded replays. */
async function scout(name, app, env = {}, options = {}) {
  const project = realProject(name, app, env);
  if (app.mailUrl)
    project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { inbox: app.mailUrl }));
  project.remove('.greenroom/trails');
  const { goals } = (await project.walk({ url: app.url, planner: 'scout', workers: 1, env, ...options })).handoff;
  const line = (goal) => `${name} ${goal.id}: ${goal.steps.length - 1} steps, ${goal.durationMs} ms, ${told(goal)}`;
  const way = ({ cause, steps }) => (cause ? steps.map(({ summary }) => `\n    ${summary}`).join('') : '');
  console.log(goals.map((goal) => line(goal) + way(goal)).join('\n'));
  const passed = goals.filter(({ cause }) => !cause).map(({ id }) => id);
  if (passed.length > 0)
    expect(endings(await project.replay({ goals: passed, workers: 1 }))).toEqual(allPassed(passed));
  expect(goals.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
  return passed.length / goals.length;
}

const shopSecrets = ({ customer, admin }) => ({
  EVERSHOP_PASSWORD: customer.password,
  EVERSHOP_ADMIN_PASSWORD: admin.password,
});

test('known: EverShop', async () => {
  const shop = await evershop.start();
  expect(await scout('evershop', shop, shopSecrets(shop))).toBeGreaterThanOrEqual(LOWEST_RATE);
});

test.each(['open', 'mail'])('known: Gitea, the goals tagged %s', async (tag) => {
  const app = await gitea.start({ confirmEmail: tag === 'mail' });
  expect(await scout('gitea', app, { GITEA_PASSWORD: app.user.password }, { tags: [tag] })).toBeGreaterThanOrEqual(
    LOWEST_RATE,
  );
});

test('known: TodoMVC', async () => {
  expect(await scout('todomvc', await todomvc.start())).toBeGreaterThanOrEqual(LOWEST_RATE);
});

test('unseen: EverShop', async () => {
  const shop = await evershop.start();
  await scout('evershop-unseen', shop, shopSecrets(shop), UNSEEN);
});

test('unseen: Gitea', async () => {
  const app = await gitea.start();
  await scout('gitea-unseen', app, { GITEA_PASSWORD: app.user.password }, UNSEEN);
});

test('unseen: Mailpit', async () => {
  const { mailUrl, stop } = await gitea.start();
  const messages = {
    'Parking permits': 'Renew by May.',
    'Harvest supper': 'Bring a dish.',
    'Choir practice': 'Moved to Tuesday.',
  };
  for (const [Subject, Text] of Object.entries(messages)) {
    const body = JSON.stringify({
      From: { Email: 'hall@example.test' },
      To: [{ Email: 'ada@example.test' }],
      Subject,
      Text,
    });
    expect((await fetch(`${mailUrl}/api/v1/send`, { method: 'POST', body })).status).toBe(200);
  }
  await scout('mailpit-unseen', { url: mailUrl, stop }, {}, UNSEEN);
});
