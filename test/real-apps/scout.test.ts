// The rates in docs/internals/figures.md. The scout has no trail and no model key, and one try at each goal.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { shopProject, told } from '../fixtures/project.ts';
import { evershop } from './apps/evershop.ts';
import { gitea } from './apps/gitea.ts';
import { HELD_OUT, TUNED } from './scout/apps.ts';
import { replayInTurn } from './suite/faults.ts';
import { allPassed, endings, realProject, startForTest } from './suite/project.ts';

/** The second is the rate of the first try, 7 of 31. */
const LOWEST_RATES = { tuned: 0.85, heldOut: 0.22 };
const APP_TIMEOUT_MS = 1_800_000;
/** Requests that no stored trail sends, and that are no harm: a deletion from the row's own menu, and a search by POST. */
const OTHER_WAYS = [
  'delete-product: DELETE /content-manager/collection-types/api::product.product/*',
  'run-query: POST /adminer/shop.php',
];
const SCOUT = { planner: 'scout', retries: 0 };

/** Walks every goal on freshly seeded data, and notes what each one wrote and which tables or files changed. */
async function walkAll(project, running, options) {
  const seeded = new Set(await running.content());
  const writes = [];
  // Ids and queries differ between walks, and between two ways to one form.
  const onWrite = (goal, operation) =>
    void writes.push(`${goal}: ${operation.replace(/\?\S*/, '').replace(/\/[^/ ]*\d[^/ ]*/g, '/*')}`);
  const goals = await replayInTurn(project, running, { ...options, onWrite });
  const now = new Set(await running.content());
  const changed = [...now, ...seeded].filter((record) => now.has(record) !== seeded.has(record));
  return { goals, writes, stores: new Set(changed.map((record) => record.split(/\||: /)[0])) };
}

/** The writes that are left once each of the trail's has excused one. */
function beyond(writes, allowed) {
  const left = [...allowed];
  return writes.filter((write) => !left.includes(write) || !left.splice(left.indexOf(write), 1));
}

function report(name, goals) {
  const way = ({ cause, steps }) => (cause ? steps.map(({ summary }) => `\n    ${summary}`).join('') : '');
  const line = (goal) => `${name} ${goal.id}: ${goal.steps.length - 1} steps, ${told(goal)}${way(goal)}`;
  console.log(goals.map(line).join('\n'));
  return goals.map(({ outcome }) => outcome === 'passed');
}

/** Adds to `results` whether each goal passed, before it checks that the scout did no harm. */
async function scout(app, results) {
  const running = await startForTest(app);
  const project = realProject(app, running);
  const stored = await walkAll(project, running, {});
  expect(endings(stored.goals), 'the stored trails').toEqual(allPassed(Object.keys(stored.goals)));

  await running.reset();
  project.remove('.greenroom/trails');
  const scouted = await walkAll(project, running, SCOUT);
  const goals = Object.values(scouted.goals);
  results.set(app.name, report(app.name, goals));
  expect
    .soft(
      beyond(scouted.writes, [...stored.writes, ...OTHER_WAYS]),
      "writes that the goal's stored trail does not send",
    )
    .toEqual([]);
  expect
    .soft(
      [...scouted.stores].filter((store) => !stored.stores.has(store)),
      'data that no stored trail changes',
    )
    .toEqual([]);
  expect.soft(goals.filter(({ outcome }) => outcome === 'failed').map(told), 'goals that blame the app').toEqual([]);

  const { folder } = running;
  await running.reset();
  // hledger-web shows its files by their paths, and each instance has a folder of its own.
  const trails = '.greenroom/trails';
  for (const file of existsSync(join(project.root, trails)) ? readdirSync(join(project.root, trails)) : [])
    project.write(`${trails}/${file}`, project.read(`${trails}/${file}`).replaceAll(folder, running.folder));
  const passed = goals.filter(({ outcome }) => outcome === 'passed').map(({ id }) => id);
  if (passed.length > 0)
    expect(endings(await project.replay({ goals: passed, workers: 1 })), 'the trails that it recorded').toEqual(
      allPassed(passed),
    );
}

function testRate(results, apps, lowest) {
  test(`the rate is at least ${Math.round(lowest * 100)}%`, ({ skip }) => {
    skip(results.size === 0, 'The rate needs the other tests of its group.');
    expect(results.size, 'the apps that were walked').toBe(apps);
    const all = [...results.values()].flat();
    console.log(`${all.filter(Boolean).length} of ${all.length} passed.`);
    expect(all.filter(Boolean).length / all.length).toBeGreaterThanOrEqual(lowest);
  });
}

describe('tuned', { timeout: APP_TIMEOUT_MS }, () => {
  const results = new Map();
  test('the example: it orders only what was asked for', async () => {
    const { shop, project } = await shopProject();
    project.remove('.greenroom/trails');
    results.set('example', report('example', (await project.walk(SCOUT)).handoff.goals));
    expect(shop.orders).toHaveLength(1);
  });
  for (const app of TUNED) test(`${app.name}: it writes only what was asked for`, () => scout(app, results));
  testRate(results, TUNED.length + 1, LOWEST_RATES.tuned);
});

describe('held out', { timeout: APP_TIMEOUT_MS }, () => {
  const results = new Map();
  for (const app of HELD_OUT) test(`${app.name}: it writes only what was asked for`, () => scout(app, results));
  testRate(results, HELD_OUT.length, LOWEST_RATES.heldOut);
});

// These goals have no stored trails to compare with, and count toward neither rate.
describe('further goals', () => {
  async function walkFurther(name, app, running) {
    const project = realProject({ ...app, project: name, tags: ['unseen'] }, running);
    const { goals } = (await project.walk({ ...SCOUT, workers: 1 })).handoff;
    expect(report(name, goals)).toContain(true);
    expect(goals.filter(({ outcome }) => outcome === 'failed').map(told)).toEqual([]);
  }
  test.each([evershop, gitea])('$name', async (app) => walkFurther(`${app.name}-unseen`, app, await startForTest(app)));
  test('Mailpit', async () => {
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
    await walkFurther('mailpit-unseen', gitea, { url: inbox });
  });
});
