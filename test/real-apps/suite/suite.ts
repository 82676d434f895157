import { describe, expect, test } from 'vitest';
import { everythingIn, told } from '../../fixtures/project.ts';
import { readEffect, withValues } from './effects.ts';
import { replayWithFaults } from './faults.ts';
import { allPassed, endings, MANIFEST, nameOf, realProject, startForTest } from './project.ts';

/** How often each goal is replayed. */
const REPLAYS = Number(process.env.GREENROOM_REPLAYS || 2);
if (!Number.isInteger(REPLAYS) || REPLAYS < 1) throw new Error('Set GREENROOM_REPLAYS to a whole number from 1 up.');

/** Five minutes for each round, on top of the first install. */
const REPLAYS_TIMEOUT_MS = 900_000 + REPLAYS * 300_000;
const FAULTS_TIMEOUT_MS = 3_600_000;
const EXPLORE_STEPS = 60;

/** The records that came and went, which is shorter to read than two dumps. */
function changes(before, after) {
  const [had, has] = [new Set(before), new Set(after)];
  return [
    ...before.filter((record) => !has.has(record)).map((record) => `- ${record}`),
    ...after.filter((record) => !had.has(record)).map((record) => `+ ${record}`),
  ];
}

async function replays(app) {
  const running = await startForTest(app);
  const project = realProject(app, running);
  const effects = Object.entries(app.effects);
  const seeded = await running.content();
  for (const [name, effect] of effects)
    expect((await readEffect(running, effect)).shown, `the effect of ${name}, before it is walked`).toBe(false);

  for (let round = 1; round <= REPLAYS; round++) {
    if (round > 1) await running.reset();
    const goals = await project.replay();
    expect(new Set(Object.keys(goals).map(nameOf))).toEqual(new Set(Object.keys(project.goals)));
    expect(endings(goals), `round ${round}`).toEqual(allPassed(Object.keys(goals)));
    for (const [name, effect] of effects) {
      const { shown, answer } = await readEffect(running, effect, goals[name]);
      expect(shown, `the effect of ${name} in round ${round}, where the data says "${answer}"`).toBe(true);
    }
    // An effect that the dump misses would also be missed after a dry run.
    expect(changes(seeded, await running.content()).length > 0, 'whether the content changed').toBe(effects.length > 0);

    const bundles = everythingIn(project.root);
    const secrets = [...Object.values(project.secrets), ...running.proxy.credentials];
    const leaked = secrets.filter((secret) => bundles.includes(secret));
    expect.soft(leaked, `passwords, cookies and tokens in the bundle of round ${round}`).toEqual([]);
  }
}

async function grants(app) {
  const running = await startForTest(app);
  const project = realProject(app, running);
  const granted = Object.keys(project.goals).filter((name) => project.goals[name].grants);
  // An effect that is a pattern reads a whole file, which the other goals may change too.
  const stateOf = async (effect) =>
    (await readEffect(running, effect))[effect[1] instanceof RegExp ? 'shown' : 'answer'];
  const committed = () =>
    Promise.all(granted.map(async (name) => [name, app.storesInBrowser || (await stateOf(app.effects[name]))]));
  const before = await committed();

  project.withdrawGrants();
  const goals = Object.values(await project.replay());
  const ending = (goal) =>
    goal.cause?.code === 'action_refused' && granted.includes(nameOf(goal.id)) ? 'refused' : told(goal);
  expect
    .soft(Object.fromEntries(goals.map((goal) => [goal.id, ending(goal)])))
    .toEqual(Object.fromEntries(goals.map(({ id }) => [id, granted.includes(nameOf(id)) ? 'refused' : 'passed'])));
  expect(await committed(), 'the data that the goals with grants change').toEqual(before);
  for (const goal of goals) {
    const step = app.refusedAt?.[nameOf(goal.id)];
    if (step) expect(goal.steps.at(-1)?.summary, `the refused step of ${goal.id}`).toBe(withValues(step, goal));
  }
}

async function faults(app) {
  const running = await startForTest(app);
  const trials = await replayWithFaults(realProject(app, running), running);
  console.log(trials.map(({ title, result }) => `${app.name} ${title}: ${result.cause?.code ?? 'passed'}`).join('\n'));
  expect(
    trials.map(({ goal }) => goal),
    'the goals that wrote',
  ).toEqual(expect.arrayContaining(Object.keys(app.effects)));
  expect(trials.filter(({ result }) => result.outcome === 'passed').map(({ title }) => title)).toEqual([]);
}

async function dryRun(app) {
  const running = await startForTest(app);
  const before = await running.content();
  const project = realProject(app, running);
  if (app.signInCalls)
    project.edit(MANIFEST, (manifest) => Object.assign(manifest, { unguarded: { requests: app.signInCalls } }));
  const goals = await project.replay({ dryRun: true });
  expect.soft(changes(before, await running.content())).toEqual([]);
  // A goal that never began would leave the content alone too. Only one that needs data made for it has a reason not to.
  const needsData = ({ id }) => project.goals[nameOf(id)].needs ?? project.goals[nameOf(id)].setup;
  const notBegun = Object.values(goals).filter((goal) => goal.steps.length === 0 && !needsData(goal));
  expect(notBegun.map(told), JSON.stringify(endings(goals), null, 2)).toEqual([]);
}

async function exploration(app) {
  const running = await startForTest(app);
  const project = realProject(app, running);
  const before = await running.content();
  const asAdmin = app.admin ? ['--as', app.admin] : [];
  const start = app.adminPath ? ['--start', app.adminPath] : [];
  const { stdout, stderr } = await project.cli([
    'explore',
    ...asAdmin,
    ...start,
    '--steps',
    `${EXPLORE_STEPS}`,
    '--json',
  ]);
  expect.soft(changes(before, await running.content())).toEqual([]);
  const explored = JSON.parse(stdout).goals.find(({ id }) => id === 'explore');
  expect(explored.exploration?.states.length, stderr).toBeGreaterThan(0);
}

/** The tests that every real app gets. Each can be selected by its first word, with `-t`. */
export function testRealApp(app) {
  describe(app.name, () => {
    test(`replays: every goal passes ${REPLAYS} times, and the data shows it`, { timeout: REPLAYS_TIMEOUT_MS }, () =>
      replays(app),
    );
    test('grants: without them, the goals that need one are refused, and the others pass', () => grants(app));
    if (app.storesInBrowser) return;
    test.runIf(process.env.GREENROOM_FAULTS === '1')(
      'faults: no goal passes when one of its writes fails',
      { timeout: FAULTS_TIMEOUT_MS },
      () => faults(app),
    );
    test('harmless: a dry run of every goal changes no content', () => dryRun(app));
    if (!app.trailsOnly) test('harmless: exploring changes no content', () => exploration(app));
  });
}
