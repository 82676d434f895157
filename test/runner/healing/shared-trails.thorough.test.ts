import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWithUsed } from '../../../manifests/used-trails.ts';
import { editsOf } from '../../../runner/run/trail-edits.ts';
import { causesOf } from '../../fixtures/one-goal.ts';
import { createProject } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const at = (name) => `.greenroom/trails/${name}.yaml`;
const OPEN = '# Shared\nsteps:\n  - click: Billing # in the menu\n';
const own = (button) => `steps:\n  - use: open-billing\n  - click: ${button}\n`;
const FILES = { [at('open-billing')]: OPEN, [at('plans')]: own('Plans'), [at('usage')]: own('Usage') };

/** `links` are the words of the link to billing on each goal's first page. */
async function billing(links = ['Billing', 'Billing'], plans = 'Plans') {
  const site = await startSite({
    '/plans': `<a href="/billing">${links[0]}</a>`,
    '/usage': `<a href="/billing">${links[1]}</a>`,
    '/billing': `<a href="/done?plans">${plans}</a> <a href="/done?usage">Usage</a>`,
    '/done': ({ url }) => `<h1>Your ${url.slice(6)}</h1>`,
  });
  const goal = (name) => ({ intent: `Open ${name}.`, start: `/${name}`, expect: [{ text: `Your ${name}` }] });
  const project = createProject(site.url, {
    environment: { timeouts: { target: 0.1 } },
    goals: { plans: goal('plans'), usage: goal('usage') },
    files: FILES,
  });
  return { project, files: () => Object.fromEntries(Object.keys(FILES).map((path) => [path, project.read(path)])) };
}

const RENAMED = ['Billing details', 'Billing details'];
const HEALED = { ...FILES, [at('open-billing')]: OPEN.replace('Billing', 'Billing details') };

test('a used trail and a named trail replay, also from a bundle, and are exported as the steps taken', async () => {
  const { project } = await billing();
  project.write('.greenroom/goals/more.yaml', {
    goals: { again: { trail: 'plans', start: '/usage', expect: [{ text: 'Your plans' }] } },
  });
  expect((await project.cli(['validate'])).stdout).toContain('Goals: 3. Trails: 3.');
  const { goal, dir } = await project.walk({ goals: ['again'] });
  expect([goal.outcome, goal.trail]).toEqual(['passed', { status: 'replayed', path: at('plans') }]);
  expect((await project.walk({ from: dir })).exitCode).toBe(0);
  await project.cli(['export', dir, '--out', 'tests']);
  expect(project.read('tests/again.spec.ts')).toContain("await app.click('Billing');\n  await app.click('Plans');");
});

test('drift in a used trail names its line, and accepting heals that file alone', async () => {
  const { project, files } = await billing(RENAMED);
  const result = await project.walk();
  expect(causesOf(result)).toEqual({ plans: 'trail_healed', usage: 'trail_healed' });
  expect(result.goal.cause.message).toContain(`at ${at('open-billing')}:3`);
  expect(files()).toEqual(FILES);
  expect((await project.cli(['accept', '--goal', 'plans'])).code).toBe(0);
  expect(files()).toEqual(HEALED);
  expect((await project.cli(['accept'])).stdout).toContain('has these steps already');
});

test('--update-trails changes each step in the file that holds it, and keeps the use', async () => {
  const { project, files } = await billing(RENAMED, 'Plans details');
  const result = await project.walk({ updateTrails: true });
  expect([result.exitCode, result.goal.trail.status]).toEqual([0, 'updated']);
  expect(files()).toEqual({ ...HEALED, [at('plans')]: own('Plans details') });
});

test.each([
  [[], 'did not need this change: usage'],
  [['plans'], 'this run did not walk: usage'],
])('a shared trail is not changed for one of its goals: --goal %j', async (goals, reason) => {
  const { project, files } = await billing(['Billing details', 'Billing']);
  const { goal } = await project.walk({ updateTrails: true, goals });
  expect(goal.cause).toMatchObject({ code: 'trail_healed', next: expect.stringContaining(reason) });
  expect(await project.cli(['accept', '--goal', 'plans'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(files()).toEqual(FILES);
});

const doubling = Array.from({ length: 10 }, (_, n) => [
  at(`n${n}`),
  { steps: Array(40).fill(n < 9 ? { use: `n${n + 1}` } : 'back') },
]);

test.each([
  [
    { [at('open-billing')]: 'steps:\n  - back\n  - use: plans\n' },
    `${at('open-billing')}:3: steps.1: This trail would use itself: plans -> open-billing -> plans.`,
  ],
  [{ [at('plans')]: 'steps:\n  - use: open-biling\n' }, `${at('plans')}:2: steps.0: There is no trail "open-biling".`],
  [{ [at('plans')]: 'steps:\n  - use: ../state-contract\n' }, `${at('plans')}:2: steps.0.use: Write the trail's name`],
  [
    { [at('open-billing')]: 'steps:\n  - click: "{{plan}}"\n' },
    `${at('open-billing')}:2: steps.0: For the goal "plans": {{plan}} is not`,
  ],
  [{ ...Object.fromEntries(doubling), [at('plans')]: { steps: [{ use: 'n0' }] } }, 'This makes over 1000 steps.'],
  [
    { '.greenroom/goals/a.yaml': { goals: { a: { trail: 'plan', expect: [{ text: 'A' }] } } } },
    'a.yaml:3: goals.a.trail: There is no',
  ],
])('validate refuses a wrong use, case %#', async (files, message) => {
  const { project } = await billing();
  for (const [path, content] of Object.entries(files)) project.write(path, content);
  expect(await project.cli(['validate'])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('whatever steps a walk took, the edited files give exactly those, and keep every use', async () => {
  const step = fc.constantFrom(...'abcdef').map((click) => ({ click }));
  const stepsUsing = (...names) =>
    fc.array(fc.oneof(step, ...names.map((use) => fc.constant({ use }))), { maxLength: 4 });
  const files = fc.record({ top: stepsUsing('middle', 'leaf'), middle: stepsUsing('leaf'), leaf: stepsUsing() });
  const change = fc.tuple(fc.nat(6), fc.nat(2), fc.array(step, { maxLength: 2 }));
  const load = (all) =>
    readWithUsed('top', async (name) => ({ name, value: { steps: all[name] }, placeOf: () => ({}), reject() {} }));
  const usesIn = (all) => Object.values(all).map((steps) => steps.filter(({ use }) => use));
  let edited = 0;
  await fc.assert(
    fc.asyncProperty(files, change, async (before, [start, count, added]) => {
      const trail = await load(before);
      const steps = trail.steps.toSpliced(start, count, ...added);
      const edits = editsOf(trail, steps);
      if (!edits) return;
      edited += edits.filter((edit) => edit.trail !== trail).length;
      const after = { ...before, ...Object.fromEntries(edits.map((edit) => [edit.trail.name, edit.written])) };
      expect((await load(after)).steps).toEqual(steps);
      expect(usesIn(after)).toEqual(usesIn(before));
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(edited).toBeGreaterThan(20);
});
