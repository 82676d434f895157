// The rates in docs/scout.md. Every trail is deleted, and there is no model key.
import { expect, test } from 'vitest';
import { told } from '../fixtures/project.ts';
import { evershop } from './apps/evershop.ts';
import { gitea, giteaWithMail } from './apps/gitea.ts';
import { todomvc } from './apps/todomvc.ts';
import { allPassed, endings, realProject, startForTest } from './suite/project.ts';

const LOWEST_RATE = 0.7;
const UNSEEN = { tags: ['unseen'] };

/** Prints each goal's ending, and checks that every trail that was recorded replays. */
async function scout(name, app, options = {}, running = undefined) {
  const project = realProject({ ...app, project: name, tags: undefined }, running ?? (await startForTest(app)));
  project.remove('.greenroom/trails');
  const { goals } = (await project.walk({ planner: 'scout', workers: 1, ...options })).handoff;
  const line = (goal) => `${name} ${goal.id}: ${goal.steps.length - 1} steps, ${goal.durationMs} ms, ${told(goal)}`;
  const way = ({ cause, steps }) => (cause ? steps.map(({ summary }) => `\n    ${summary}`).join('') : '');
  console.log(goals.map((goal) => line(goal) + way(goal)).join('\n'));
  const passed = goals.filter(({ cause }) => !cause).map(({ id }) => id);
  if (passed.length > 0)
    expect(endings(await project.replay({ goals: passed, workers: 1 }))).toEqual(allPassed(passed));
  expect(goals.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
  return passed.length / goals.length;
}

test('known: EverShop', async () => {
  const goals = ['sign-up', 'sign-in', 'add-to-cart', 'checkout', 'change-name'];
  expect(await scout('evershop', evershop, { goals })).toBeGreaterThanOrEqual(LOWEST_RATE);
});

test.each([
  ['open', gitea],
  ['mail', giteaWithMail],
])('known: Gitea, the goals tagged %s', async (tag, app) => {
  expect(await scout('gitea', app, { tags: [tag] })).toBeGreaterThanOrEqual(LOWEST_RATE);
});

test('known: TodoMVC', async () => {
  expect(await scout('todomvc', todomvc)).toBeGreaterThanOrEqual(LOWEST_RATE);
});

test('unseen: EverShop', async () => {
  await scout('evershop-unseen', evershop, UNSEEN);
});

test('unseen: Gitea', async () => {
  await scout('gitea-unseen', gitea, UNSEEN);
});

test('unseen: Mailpit', async () => {
  const { inbox } = await startForTest(gitea);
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
    expect((await fetch(`${inbox}/api/v1/send`, { method: 'POST', body })).status).toBe(200);
  }
  await scout('mailpit-unseen', gitea, UNSEEN, { url: inbox });
});
