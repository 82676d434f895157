import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const post = (path: string) =>
  `onclick="fetch('${path}', { method: 'POST' }).then(() => document.body.append(' Saved'))"`;
const ORDER = `<p>Total $5</p><button ${post('/api/orders')}>Place order</button>`;
/** The path and the body look harmless, so only the check of the control can stop this request. */
const orderForm = (fields: string) => `<form method="post" action="/x">${fields}<button>Place order</button></form>`;
const SANDBOX = { sandboxPurchases: true };

async function walk(page: string, goal, { environment = {}, dryRun = false } = {}) {
  const site = await startSite({ 'GET /': page, 'POST /x': `${page} Saved`, 'POST /api/orders': 201, '/api/x': 200 });
  const project = createProject(site.url, { environment, goals: { it: { expect: [{ text: 'Saved' }], ...goal } } });
  const { goal: result } = await project.walk({ planner: 'trail', dryRun });
  return { ...result, told: told(result), writes: site.writes() };
}

describe('a purchase', () => {
  const trail = [{ click: 'Place order' }];

  test('is refused without a grant, and the command names the grant to add', async () => {
    const site = await startSite({ '/': ORDER });
    const project = createProject(site.url, { goals: { it: { trail, expect: [{ text: 'Saved' }] } } });
    const { code, stdout } = await project.cli(['walk', '--json']);
    const [goal] = JSON.parse(stdout).goals;
    expect(told(goal)).toMatch(/^blocked action_refused: .*grants: \[purchase\]/);
    expect(goal).toMatchObject({ refusals: [{ grant: 'purchase', by: 'control' }], committed: [] });
    expect([code, site.writes()]).toEqual([3, []]);
  });

  test('needs a sandbox as well as the grant', async () => {
    const result = await walk(ORDER, { trail, grants: ['purchase'] });
    expect(result).toMatchObject({ told: expect.stringMatching(/^blocked purchase_not_sandboxed/), writes: [] });
  });

  test('goes through with both, and is listed as committed', async () => {
    const result = await walk(ORDER, { trail, grants: ['purchase'] }, { environment: SANDBOX });
    expect(result).toMatchObject({ told: 'passed', writes: ['POST /api/orders'] });
    expect(result.committed.map(({ what }) => what)).toEqual(['button "Place order"']);
  });

  test('is only described by a dry run', async () => {
    const result = await walk(ORDER, { trail, grants: ['purchase'] }, { environment: SANDBOX, dryRun: true });
    expect(result).toMatchObject({ told: expect.stringMatching(/^inconclusive dry_run: .*Place order/), writes: [] });
  });

  test('is stopped behind a bland button before the server sees it', async () => {
    const result = await walk(`<button ${post('/api/orders')}>Go on</button>`, { trail: [{ click: 'Go on' }] });
    expect(result).toMatchObject({ cause: { code: 'action_refused' }, refusals: [{ by: 'request' }], writes: [] });
  });
});

describe('a key', () => {
  test.each([
    ['Enter in a card field', '<form method="post" action="/x"><input aria-label="Card number"></form>', 'Card number'],
    ['Enter on a checkbox of an order form', orderForm('<input type="checkbox" aria-label="Gift">'), 'Gift'],
  ])('%s is refused', async (_, page, field) => {
    const result = await walk(page, { trail: [{ click: field }, { press: 'Enter' }] });
    expect(result).toMatchObject({ told: expect.stringMatching(/^blocked action_refused: Refused Enter/), writes: [] });
  });

  test('Enter in a note starts a line, and Control+Enter may send', async () => {
    const trail = [{ click: 'Note' }, { press: 'Enter' }, { press: 'Control+Enter' }];
    const result = await walk(orderForm('<textarea aria-label="Note"></textarea>'), { trail });
    expect(result.refusals).toMatchObject([{ grant: 'purchase', step: 3 }]);
  });
});

describe('a second purchase', () => {
  const page = orderForm('<input aria-label="Phone">');
  const goal = { grants: ['purchase'], trail: [{ click: 'Place order' }, { click: 'Phone' }, { press: 'Enter' }] };

  test('is refused, even by another way', async () => {
    const result = await walk(page, goal, { environment: SANDBOX });
    expect(result).toMatchObject({ cause: { code: 'repeat_refused' }, writes: ['POST /x'] });
  });

  test('goes through if the goal allows repeats', async () => {
    const result = await walk(page, { ...goal, repeat: true }, { environment: SANDBOX });
    expect(result).toMatchObject({ told: 'passed', writes: ['POST /x', 'POST /x'] });
  });
});

describe('a native confirm', () => {
  const asking = (name: string, question: string) =>
    `<form method="post" action="/x" onsubmit="return confirm('${question}')"><button>${name}</button></form>`;
  const page = asking('Leave us', 'Delete your account?');
  const trail = [{ click: 'Leave us' }, { dialog: 'accept' }];

  test('that deletes is not accepted without the grant', async () => {
    const result = await walk(page, { trail });
    expect(result).toMatchObject({ told: expect.stringMatching(/action_refused.*grants: \[delete\]/), writes: [] });
  });

  test('is accepted with it, as a recorded step', async () => {
    const result = await walk(page, { trail, grants: ['delete'] });
    expect(result).toMatchObject({ told: 'passed', committed: [{ grant: 'delete', step: 2 }], writes: ['POST /x'] });
  });

  test('that takes a line out of a cart is free', async () => {
    const cart = `<h1>Your cart</h1>${asking('Remove', 'Remove Blue mug?')}`;
    expect((await walk(cart, { trail: [{ click: 'Remove' }, { dialog: 'accept' }] })).told).toBe('passed');
  });
});

describe('the manifest', () => {
  const page = `<div><input aria-label="Code"><button ${post('/api/x')}>Engage</button></div>`;
  const click = [{ click: 'Engage' }];

  test.each([
    ['a control', { controls: ['engage'] }, click],
    ['Enter beside that control', { controls: ['Engage'] }, [{ click: 'Code' }, { press: 'Enter' }]],
    ['a request', { requests: ['POST /api/*'] }, click],
  ])('can guard %s', async (_, signup, trail) => {
    const result = await walk(page, { trail }, { environment: { guarded: { signup } } });
    expect(result).toMatchObject({ told: expect.stringMatching(/action_refused.*grants: \[signup\]/), writes: [] });
  });

  test('takes no built-in refusal away by guarding', async () => {
    const environment = { guarded: { delete: { controls: ['Place order'] } } };
    const result = await walk(ORDER, { trail: [{ click: 'Place order' }], grants: ['delete'] }, { environment });
    expect(result.refusals).toMatchObject([{ grant: 'purchase', by: 'control' }]);
  });

  test.each([
    ['a control and its request', ORDER, [{ click: 'Place order' }]],
    ['a request behind a bland control', `<button ${post('/api/orders')}>Go *</button>`, [{ click: 'Go *' }]],
    [
      'a request that a page sends by itself',
      `<body onload${post('/api/orders').slice(7)}><p>Hello</p>`,
      [{ waitFor: 'Saved' }],
    ],
  ])('lifts the refusal of %s with the entry that it prints', async (_, page, trail) => {
    const goal = { trail, smoke: true };
    const refused = await walk(page, goal);
    expect(refused.told).toMatch(/\(rule [\w-]+\)\. .*grants: \[purchase\]/);
    const environment = parse(refused.told.slice(refused.told.indexOf('unguarded:')));
    expect(await walk(page, goal, { environment })).toMatchObject({ told: 'passed', committed: [] });
  });

  test('lifts nothing on another page', async () => {
    const unguarded = { controls: [{ name: 'Place order', page: '/drafts/*' }] };
    const result = await walk(ORDER, { trail: [{ click: 'Place order' }] }, { environment: { unguarded } });
    expect(result).toMatchObject({ refusals: [{ rule: 'order-name' }], writes: [] });
  });
});
