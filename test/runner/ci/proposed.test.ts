import { describe, expect, test } from 'vitest';
import { contractSchema } from '../../../manifests/contract.ts';
import { loadPolicy } from '../../../manifests/policy.ts';
import { comparePolicies, planAdvisory } from '../../../runner/base/proposed-policy.ts';
import { CONTRACT, ENVIRONMENT, environment, goal } from '../../fixtures/ci/repositories.ts';

function filesOf(contract, manifest = environment) {
  const files = { [CONTRACT]: contract, [ENVIRONMENT]: manifest };
  return { read: async (path) => files[path] && Buffer.from(JSON.stringify(files[path], null, 2)) };
}

describe('pending changes', () => {
  const goals = { buy: goal({ data: { password: 'old-words' } }), gone: goal() };
  const compare = async (files) => (await comparePolicies(await loadPolicy(filesOf({ goals })), files)).pending;

  test('each difference is named, and no value of data is shown', async () => {
    const buy = goal({ grants: 'purchase', expect: [{ url: '/**' }], data: { password: 'new-words' } });
    const manifest = { ...environment, allowedHosts: ['127.0.0.1:4173', 'cdn.example'], sandboxPurchases: true };
    const pending = await compare(filesOf({ goals: { buy, fresh: goal() } }, manifest));
    expect(pending.map(({ summary }) => summary)).toEqual([
      'allowedHosts is changed: adds "cdn.example"',
      'sandboxPurchases is changed: from false to true',
      'goals.buy.grants is changed: adds "purchase"',
      'goals.buy.data is changed',
      'goals.buy.expect is changed: adds {"url":"/**"}; drops {"text":"Done"}',
      'goals.gone is removed',
      'goals.fresh is added',
    ]);
    expect(pending[0]).toMatchObject({ file: ENVIRONMENT, line: 4, key: 'allowedHosts' });
  });

  test('another order of keys is no change, and an invalid file is one', async () => {
    expect(await compare(filesOf({ goals: { gone: goals.gone, buy: goals.buy } }))).toEqual([]);
    expect(await compare(filesOf({ goalz: {}, goals }))).toMatchObject([
      { change: 'invalid', file: CONTRACT, line: 2 },
    ]);
  });
});

describe('advisory goals', () => {
  const password = { secret: 'SHOP_PASSWORD' };
  const base = {
    states: { paid: [{ text: 'Paid' }] },
    goals: { login: goal({ data: { password } }), buy: goal({ grants: 'purchase', through: 'paid' }), same: goal() },
  };
  const plan = (goals, states = base.states) =>
    planAdvisory(contractSchema.parse(base), contractSchema.parse({ states, goals: { ...base.goals, ...goals } }));

  test("a set-up needs no grant, so only the base's is sent, with the base's data", () => {
    const seeded = goal({
      data: { id: 'scratch' },
      teardown: { request: { method: 'DELETE', path: '/projects/{{id}}' } },
    });
    const refused = (goals) =>
      planAdvisory(contractSchema.parse({ goals: { seeded } }), contractSchema.parse({ goals })).refused;
    expect(refused({ seeded: { ...seeded, intent: 'Reworded.' } }).size).toBe(0);
    expect(refused({ seeded: { ...seeded, data: { id: 'real' } } }).get('seeded').code).toBe('setup_withheld');
    expect(refused({ fresh: seeded }).get('fresh').code).toBe('setup_withheld');
  });

  test('they are the new and changed goals, with those that they need', () => {
    expect(plan({ same: goal({ tags: 'quick', sources: 'src' }) }).goals).toEqual([]);
    const { goals } = plan({ fresh: goal({ as: 'login' }) }, { paid: [{ text: 'Settled' }] });
    expect(goals.map(({ id }) => id)).toEqual(['login', 'buy', 'fresh']);
  });

  test("they get only the base's grants and budgets", () => {
    const greedy = goal({ grants: ['purchase', 'delete'], repeat: true, budget: { seconds: 9000, steps: 5 } });
    expect(plan({ buy: greedy, fresh: greedy }).goals).toMatchObject([
      { id: 'buy', grants: ['purchase'], repeat: false, budget: { seconds: 180, steps: 5 } },
      { id: 'fresh', grants: [] },
    ]);
  });

  test('they get a secret only as the base uses it', () => {
    const { refused } = plan({
      known: goal({ data: { word: password } }),
      other: goal({ data: { password: { secret: 'DEPLOY_KEY' } } }),
      moved: goal({ data: { password: { ...password, fields: 'Search' } } }),
      header: goal({ expect: [{ not: { api: { path: '/x', headers: { key: password } } } }] }),
      saved: goal({ as: { storageState: 'admin.json' } }),
    });
    expect([...refused.keys()]).toEqual(['other', 'moved', 'header', 'saved']);
  });

  test('those past the limit are listed', () => {
    const { goals, omitted } = plan({ rows: goal({ matrix: { n: Array.from({ length: 25 }, (_, n) => n) } }) });
    expect([goals.length, omitted.length]).toEqual([20, 5]);
  });
});
