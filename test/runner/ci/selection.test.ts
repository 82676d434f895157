import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { contractSchema } from '../../../manifests/contract.ts';
import { expandGoals, prerequisitesOf, withPrerequisites } from '../../../manifests/goals.ts';
import { goalsAffectedBy, sourceMatcher } from '../../../manifests/sources.ts';
import { planRun } from '../../../runner/run/plan.ts';
import { parseShard, splitIntoShards } from '../../../runner/run/shard.ts';
import {
  CONTRACT,
  ENVIRONMENT,
  environment,
  GIT_VARIABLES,
  goal,
  newRepository,
} from '../../fixtures/ci/repositories.ts';

const goalsOf = (goals) => expandGoals(contractSchema.parse({ goals }));
const ids = (goals) => goals.map(({ id }) => id);
const split = (goals, total, durations = new Map()) =>
  splitIntoShards(goals, total, durations).map((own) => withPrerequisites(goals, own));

describe('--changed', () => {
  const goals = goalsOf({
    login: goal({ sources: 'src/login' }),
    seed: goal({ sources: './src/seed/', as: 'login' }),
    cart: goal({ sources: ['src/cart/**', '!**/*.md', '../common/**'], needs: 'seed' }),
    search: goal({ sources: 'src/search/*.ts' }),
    home: goal(),
  });
  const all = ids(goals);
  test.each([
    [['src/search/box.ts'], ['search', 'home']],
    [['src/cart/.env'], ['login', 'seed', 'cart', 'home']],
    [['../common/money.ts'], ['login', 'seed', 'cart', 'home']],
    [['src/login/form/field.ts'], ['login', 'home']],
    [['src/seed/data.json'], ['login', 'seed', 'home']],
    [['src/search/box.ts', 'package.json'], all],
    [['src/cart/notes.md'], all],
    [[], all],
  ])('%j selects %j', (files, expected) => {
    expect(ids(goalsAffectedBy(files, goals))).toEqual(expected);
  });

  test.each([
    ['app/(shop)/**', 'app/(shop)/page.js', 'app/shop/page.js'],
    ['app/(shop)', 'app/(shop)/cart/page.js', 'app/shop'],
    ['app/\\(shop\\)/**', 'app/(shop)/page.js', 'app/shop/page.js'],
    ['app/@modal/(.)photo/*', 'app/@modal/(.)photo/page.js', 'app/@modal/.photo/page.js'],
    ['app/[id]/**', 'app/[id]/page.js', 'app/i/page.js'],
    ['pages/[[...slug]].tsx', 'pages/[[...slug]].tsx', 'pages/s.tsx'],
    ['src/*.[jt]s', 'src/a.ts', 'src/a.cs'],
    ['src/*.@(js|css)', 'src/a.css', 'src/a.ts'],
  ])('%s matches %s, and not %s', (glob, file, other) => {
    expect([file, other].map(sourceMatcher([glob]))).toEqual([true, false]);
    expect([file, other].map(sourceMatcher(['**', `!${glob}`]))).toEqual([false, true]);
  });

  test('a changed trail selects each goal that uses it, although another claims the file', async () => {
    const MENU = '.greenroom/trails/menu.yaml';
    const repository = newRepository({
      [ENVIRONMENT]: environment,
      [CONTRACT]: {
        goals: { menu: goal({ sources: MENU }), user: goal({ sources: 'a' }), other: goal({ sources: 'b' }) },
      },
      [MENU]: { steps: ['back'] },
      '.greenroom/trails/user.yaml': { steps: [{ use: 'menu' }] },
    });
    repository.write({ [MENU]: { steps: ['reload'] } });
    const plan = await planRun({ cwd: repository.dir, env: GIT_VARIABLES, baseRef: 'main', changed: true });
    expect(ids(plan.goals)).toEqual(['menu', 'user']);
  });

  test('a changed trail that no longer suits a goal that uses it is reported, and the goal is not left out', async () => {
    const MENU = '.greenroom/trails/menu.yaml';
    const goals = { menu: goal({ sources: MENU, data: { word: 'a' } }), user: goal({ sources: 'a' }) };
    const repository = newRepository({
      [ENVIRONMENT]: environment,
      [CONTRACT]: { goals },
      [MENU]: { steps: ['back'] },
      '.greenroom/trails/user.yaml': { steps: [{ use: 'menu' }] },
    });
    repository.write({ [MENU]: { steps: [{ click: '{{word}}' }] } });
    const planning = planRun({ cwd: repository.dir, env: GIT_VARIABLES, baseRef: 'main', changed: true });
    await expect(planning).rejects.toThrow('{{word}}');
  });
});

describe('--shard', () => {
  test.each(['0/2', '3/2', '1', '1/0', '-1/2', '1/2/3', 'a/b', '1.5/2', '1/99999999'])('%s is refused', (text) => {
    expect(() => parseShard(text)).toThrow(/Write I\/N/);
  });

  test('each shard signs in for itself, but nobody signs up twice', () => {
    const using = (first) => goalsOf({ first, a: goal({ as: 'first' }), b: goal({ as: 'first' }) });
    expect(split(using(goal()), 2).map(ids)).toEqual([
      ['first', 'a'],
      ['first', 'b'],
    ]);
    expect(split(using(goal({ grants: 'signup' })), 2).map(ids)).toEqual([['first', 'a', 'b'], []]);
    const seeding = (name) => split(using(goal({ setup: { request: { path: '/users', json: { name } } } })), 2);
    expect([seeding('ada')[1].length, seeding('{{unique}}')[1].length]).toEqual([0, 2]);
  });

  test('independent goals and the rows of a matrix are spread evenly', () => {
    const goals = goalsOf({ a: goal(), b: goal(), rows: goal({ matrix: { size: ['s', 'm', 'l', 'xl', 'xxl'] } }) });
    expect(split(goals, 3).map((shard) => shard.length)).toEqual([3, 2, 2]);
  });

  test('every goal is walked, with what it needs, and only a plain sign-in more than once', () => {
    const earlier = fc.option(fc.nat(), { freq: 2 });
    const entry = fc.record({
      seconds: fc.nat(30),
      as: earlier,
      needs: earlier,
      lock: fc.constantFrom([], [], [], ['x'], ['y']),
    });
    const property = fc.property(
      fc.array(entry, { minLength: 1, maxLength: 12 }),
      fc.integer({ min: 1, max: 5 }),
      (entries, total) => {
        const definitions = entries.map(({ as, needs, lock }, index) => {
          const name = (pick) => (pick === null || index === 0 ? undefined : `g${pick % index}`);
          return [`g${index}`, goal({ as: name(as), needs: name(needs), lock })];
        });
        const goals = goalsOf(Object.fromEntries(definitions));
        const durations = entries.flatMap(({ seconds }, index) => (seconds ? [[`g${index}`, seconds]] : []));
        const shards = split(goals, total, new Map(durations));
        for (const shard of shards) expect(ids(shard)).toEqual(expect.arrayContaining(shard.flatMap(prerequisitesOf)));
        for (const one of goals) {
          const times = shards.filter((shard) => shard.includes(one)).length;
          const isSignIn = goals.some(({ as }) => as === one.id) && !goals.some(({ needs }) => needs.includes(one.id));
          expect(times === 1 || (times > 1 && isSignIn)).toBe(true);
        }
        for (const name of ['x', 'y']) {
          expect(shards.filter((shard) => shard.some(({ lock }) => lock.includes(name))).length).toBeLessThan(2);
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
