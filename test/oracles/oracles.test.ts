import { expect, test } from 'vitest';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const ORDER_PAGE = `<title>x</title><script>document.title = 'Ada - Dashboard'</script>
  <h1>Thank <b>you</b></h1><p>11 items left</p><p>Refund -$7.50</p><p>Sizes 3-8</p>
  <p hidden>Declined</p><p style="opacity:0">Ghost</p><div style="height:0;overflow:hidden">Folded</div>
  <div class=card><h3>Blue mug</h3><span>$19.99</span></div><div class=card><h3>Red mug</h3><span>$29.99</span></div>
  <dl><dt>Total</dt><dd>$49.98</dd></dl>
  <section><h2>Your cart</h2><table><tr><td>One<tr><td>Two</table></section>
  <section><h2>Saved</h2><table><tr><td>Three</table></section>
  <section><h2>Returns</h2><p>None yet</p></section>
  <label><input type=checkbox checked> Gift wrap</label><label>Quantity <input value=2></label>
  <label>Note <textarea>Typed words</textarea></label><label>Twin <input></label><label>Twin <input></label>
  <div role=status id=toast></div><a href=/receipt>Receipt</a>
  <button onclick="fetch('/api/notes', { method: 'POST', body: JSON.stringify({ sku: 'mug', tags: ['a', 'b'] }) });
    toast.textContent = 'Saved for now'; setTimeout(() => toast.textContent = '', 30)">Save</button>`;

const CASES = [
  [{ url: '/orders/*' }, true],
  [{ url: '/orders' }, false],
  [{ title: 'Dashboard' }, true],
  [{ title: 'Dash' }, false],
  [{ text: 'Thank you' }, true],
  [{ text: '1 items left' }, false],
  [{ text: '$19' }, false],
  [{ text: '$7.50' }, false],
  [{ text: '-$7.50' }, true],
  [{ text: '8' }, true],
  [{ text: 'Declined' }, false],
  [{ text: 'Ghost' }, false],
  [{ text: 'Folded' }, false],
  [{ text: 'Typed words' }, false],
  [{ text: 'Saved for now' }, true],
  [{ text: '{{item}}' }, true],
  [{ text: '$29.99', within: 'Red mug' }, true],
  [{ text: '$29.99', within: 'Blue mug' }, false],
  [{ text: '$49.98', within: 'Total' }, true],
  [{ text: '$29.99', within: 'Total' }, false],
  [{ visible: 'Save' }, true],
  [{ visible: { role: 'checkbox', name: 'Gift wrap', checked: true } }, true],
  [{ visible: { role: 'checkbox', name: 'Gift wrap', checked: false } }, false],
  [{ value: { Quantity: '2' } }, true],
  [{ value: { Quantity: '3' } }, false],
  [{ not: { value: { Twin: 'x' } } }, false],
  [{ count: { role: 'row', within: 'Your cart', is: 2 } }, true],
  [{ count: { role: 'row', within: 'Returns', is: 0 } }, true],
  [{ count: { role: 'row', is: 2 } }, false],
  [{ request: { method: 'POST', path: '/api/notes', status: 201, body: { sku: 'mug', tags: ['b'] }, times: 1 } }, true],
  [{ request: { method: 'POST', path: '/api/notes', body: { sku: 'cup' } } }, false],
  [{ request: { method: 'POST', path: '/api/notes', times: 2 } }, false],
  [{ request: { path: '/api/notes', host: 'other.test' } }, false],
  [{ request: { path: '/start', status: 302 } }, true],
  [{ request: { path: '/api/latest' } }, false],
  [{ api: { path: '/api/latest', status: 200, json: { paid: true }, headers: { 'x-view': 'full' } } }, true],
  [{ api: { path: '/api/latest', json: { paid: true } } }, false],
  [{ api: { path: '/api/missing' } }, false],
  [{ api: { path: '/start', status: 200 } }, false],
  [{ text: '{{nothing}}' }, false],
  [{ download: 'receipt-*.pdf' }, true],
  [{ download: 'invoice-*.pdf' }, false],
  [{ state: 'thanked' }, true],
  [{ not: { state: 'thanked' } }, false],
  [{ not: { text: 'Declined' } }, true],
  [{ any: [{ text: 'Thanks' }, { text: 'Thank you' }] }, true],
  [{ any: [{ text: 'Thanks' }, { text: 'Cheers' }] }, false],
];

test('each oracle holds where it should, and nowhere else', async () => {
  const site = await startSite({
    '/start': (_request, response) =>
      response.writeHead(302, { location: '/orders/7?from=cart', 'set-cookie': 'session=1' }).end(),
    '/orders/7': ORDER_PAGE,
    '/receipt': (_request, response) =>
      response.writeHead(200, { 'content-disposition': 'attachment; filename=receipt-7.pdf' }).end('%PDF'),
    'POST /api/notes': 201,
    '/api/latest': ({ headers }) => ({
      paid: headers.cookie === 'session=1' && headers['x-view'] === 'full',
      address: 'Never stored',
    }),
  });
  const project = createProject(site.url, {
    states: { thanked: [{ url: '/orders/*' }, { text: 'Thank you' }] },
    goals: {
      order: {
        start: '/start',
        data: { item: 'Blue mug', nothing: '' },
        expect: CASES.map(([oracle]) => ({ ...oracle, timeout: 0.3 })),
        trail: [{ click: 'Receipt' }, { click: 'Save' }],
      },
    },
  });
  const { goal } = await project.walk();
  expect(goal.claims.map(({ summary, holds }) => [summary, holds])).toEqual(
    CASES.map(([, holds], index) => [goal.claims[index].summary, holds]),
  );
  expect(goal.cause.code).toBe('oracle_false');
  expect(goal.claims.every(({ evidence }) => evidence.length > 0)).toBe(true);
  expect(JSON.stringify(goal)).not.toContain('Never stored');
});

test('each ending has its outcome and cause', async () => {
  const post = (status) =>
    `<button onclick="fetch('/reply/${status}', { method: 'POST' }).then(() => document.body.append('Done'))">Send ${status}</button>`;
  const site = await startSite({
    '/': `<h1>Home</h1><a href=/one>One</a><a href=/two>Two</a>${[422, 429, 500, 503].map(post).join('')}
      <button onclick="setTimeout(() => document.body.append('Late'), 900)">Later</button>`,
    '/one': '<h1>First</h1><a href=/two>Two</a>',
    '/two': '<h1>Second</h1><a href=/one>One</a><script>console.error("noise"); fetch("/absent")</script>',
    ...Object.fromEntries([422, 429, 500, 503].map((status) => [`/reply/${status}`, status])),
  });
  const brief = (text) => [{ text, timeout: 0.2 }];
  const sending = (status) => ({ expect: brief('Done'), trail: [{ click: `Send ${status}` }] });
  const goals = {
    smoke: [{ smoke: true, expect: brief('Home') }, 'passed'],
    'smoke-false': [{ smoke: true, expect: brief('Away') }, 'failed oracle_false'],
    vacuous: [{ expect: brief('Home'), trail: [{ click: 'One' }] }, 'inconclusive vacuous'],
    'in-order': [
      { through: ['first', 'second'], expect: brief('Second'), trail: [{ click: 'One' }, { click: 'Two' }] },
      'passed',
    ],
    'out-of-order': [
      { through: ['first', 'second'], expect: brief('First'), trail: [{ click: 'Two' }, { click: 'One' }] },
      'failed state_missed',
    ],
    polled: [{ expect: [{ text: 'Late' }], trail: [{ click: 'Later' }] }, 'passed'],
    fatal: [{ fatal: ['console_error'], expect: brief('Second'), trail: [{ click: 'Two' }] }, 'failed fatal_finding'],
    rejected: [sending(422), 'inconclusive write_rejected'],
    'rejection-expected': [{ ...sending(422), expect: [{ request: { path: '/reply/*', status: 422 } }] }, 'passed'],
    limited: [sending(429), 'blocked rate_limited'],
    broken: [sending(500), 'failed server_error'],
    down: [sending(503), 'blocked app_unreachable'],
    'over-budget': [
      { budget: { steps: 1 }, expect: brief('Second'), trail: [{ click: 'One' }, { click: 'Two' }] },
      'inconclusive budget_spent',
    ],
    'no-secret': [{ data: { key: { secret: 'ABSENT' } }, expect: brief('Home') }, 'blocked missing_secret'],
  };
  const project = createProject(site.url, {
    states: { first: brief('First'), second: brief('Second') },
    goals: Object.fromEntries(Object.entries(goals).map(([name, [goal]]) => [name, goal])),
  });
  const { handoff, exitCode, goals: results } = await project.walk();
  expect(Object.fromEntries(handoff.goals.map((goal) => [goal.id, told(goal).split(':')[0]]))).toEqual(
    Object.fromEntries(Object.entries(goals).map(([name, [, outcome]]) => [name, outcome])),
  );
  expect([handoff.verdict, exitCode]).toEqual(['failed', 1]);
  expect(results['in-order'].findings.map(({ kind }) => kind).sort()).toEqual(['console_error', 'http_error']);
});
