import { expect, test } from 'vitest';
import { buttonPage, CLICK_GO, causesOf, walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const says = (text) => [{ text, timeout: 0.5 }];
const shop = (onError = "'Try later'") => `<p>Total $20.00</p><button id="pay">Pay now</button><p id="out"></p><script>
  pay.onclick = async () => { out.textContent = await fetch('/api/pay', { method: 'POST', body: '{"amount":20}' })
    .then((reply) => (reply.ok ? 'Paid' : ${onError}), () => 'You are offline') }</script>`;
const DOWN = { method: 'POST', path: '/api/pay', status: 503, json: { error: 'down' } };
const PAY = {
  page: shop(),
  grants: ['purchase'],
  stubs: [DOWN],
  trail: [{ click: 'Pay now' }],
  expect: says('Try later'),
};
const SANDBOX = { environment: { sandboxPurchases: true }, routes: { 'POST /api/pay': {} } };
const FATAL = ['http_error', 'request_failed', 'console_error'];

test('a stubbed reply is marked, is no cause and no commit, and the app is still judged', async () => {
  const result = await walkPages(
    {
      down: { ...PAY, fatal: FATAL },
      offline: { ...PAY, fatal: FATAL, stubs: [{ path: '/api/pay', abort: true }], expect: says('You are offline') },
      broken: { ...PAY, page: shop("'Paid'") },
      ungranted: { ...PAY, grants: [] },
    },
    SANDBOX,
  );
  expect(causesOf(result)).toEqual({
    down: 'passed',
    offline: 'passed',
    broken: 'oracle_false',
    ungranted: 'action_refused',
  });
  expect(result.site.writes()).toEqual([]);
  const { down } = result.goals;
  expect(down).toMatchObject({ committed: [], writes: [], findings: [], traffic: { writes: [] } });
  expect(down.stubs).toEqual([{ request: 'POST /api/pay', status: 503, count: 1 }]);
  const read = (path) => result.project.read(`.greenroom/runs/${result.handoff.run.id}/${path}`);
  expect(read(down.events)).toContain('/api/pay 503 (stubbed)');
  expect(read('report.html')).toContain('POST /api/pay: 1 request answered 503');
});

test.each([DOWN, { path: '/api/pay', abort: true }])(
  'after its times, the one grant goes to the real purchase: %j',
  async (stub) => {
    const goal = {
      ...PAY,
      stubs: [{ ...stub, times: 1 }],
      trail: [{ click: 'Pay now' }, { click: 'Pay now' }],
      expect: [...says('Paid'), { request: { path: '/api/pay', status: 200, times: 1 } }],
    };
    const { site, goal: result } = await walkPages({ goal }, SANDBOX);
    expect(told(result)).toBe('passed');
    expect([site.writes(), result.committed.length]).toEqual([['POST /api/pay'], 1]);
  },
);

test('a stub shows that a request was sent, and never what the server answers', async () => {
  const asking = (request) => ({
    ...PAY,
    stubs: [{ ...DOWN, status: 200 }],
    expect: [{ request: { path: '/api/pay', ...request }, timeout: 0.1 }],
  });
  const result = await walkPages(
    {
      sent: asking({ body: { amount: 20 } }),
      other: asking({ body: { amount: 30 } }),
      status: asking({ status: 200 }),
      response: asking({ response: { error: 'down' } }),
    },
    SANDBOX,
  );
  expect(causesOf(result)).toEqual({
    sent: 'passed',
    other: 'oracle_false',
    status: 'oracle_unclear',
    response: 'oracle_unclear',
  });
});

test('reads, pages and operations are stubbed, with data, headers and a delay', async () => {
  const show = (call) =>
    `<p id="out"></p><script>${call}.then(async (reply) => (out.textContent = [reply.status, reply.headers.get('x-plan'), await reply.text()].join(' ')))</script>`;
  const query = (name) =>
    `fetch('/graphql', { method: 'POST', body: JSON.stringify({ operationName: '${name}', query: 'query ${name} { a }' }) })`;
  const loads = { smoke: true, trail: undefined, fatal: FATAL };
  const result = await walkPages(
    {
      read: {
        ...loads,
        page: show("fetch('/api/users/Ada')"),
        data: { name: 'Ada' },
        stubs: [
          { path: '/api/users/{{name}}', status: 500, body: 'No {{name}}', headers: { 'X-Plan': 'pro' }, delay: 0.3 },
        ],
        expect: [{ text: '500 pro No Ada' }],
      },
      page: {
        ...loads,
        page: 'Real',
        stubs: [{ path: '/page', status: 503, body: '<h1>Back soon</h1>' }],
        expect: says('Back soon'),
      },
      operation: {
        ...loads,
        page: show(query('Plans')),
        stubs: [{ path: '/graphql', operation: 'Plans', status: 429 }],
        expect: says('429'),
      },
      unmatched: {
        ...loads,
        page: show(query('Users')),
        stubs: [{ path: '/graphql', operation: 'Plans', status: 429 }],
        expect: says('429'),
      },
    },
    { routes: { '/graphql': { data: {} } } },
  );
  expect(causesOf(result)).toEqual({
    read: 'passed',
    page: 'passed',
    operation: 'passed',
    unmatched: 'oracle_unclear',
  });
  expect(result.goals.unmatched.cause.message).toContain('The stub for /graphql (Plans) answered no request');
});

test('what a stub has kept from the server, or from loading, is not the fault of the app', async () => {
  const saving = {
    page: buttonPage("await fetch('/save', { method: 'POST' })"),
    expect: [{ ...says('Done')[0], afterReload: true }],
  };
  const result = await walkPages(
    {
      lost: saving,
      stubbed: { ...saving, stubs: [{ path: '/save' }] },
      noPage: { page: '<a href="/next">Go</a>', stubs: [{ path: '/next', abort: true }], expect: says('Done') },
    },
    { routes: { '/save': {} } },
  );
  expect(causesOf(result)).toEqual({ lost: 'oracle_false', stubbed: 'oracle_unclear', noPage: 'oracle_unclear' });
});

test("a stubbed success does not make up for the server's failure", async () => {
  const save = "await fetch('/save?real', { method: 'POST' }); await fetch('/save?again=1', { method: 'POST' })";
  const { goal } = await walkSite(
    { '/': buttonPage(save), '/save': 500 },
    { ...CLICK_GO, stubs: [{ path: '/save?again=1' }] },
  );
  expect(goal.cause.code).toBe('server_error');
});

test('a stub answers for a muted host that it names, and opens no way to an unlisted one', async () => {
  const [muted, unlisted] = [await startSite({}), await startSite({})];
  const call = ({ url }) => buttonPage(`await fetch('${url}/rates', { method: 'PUT', headers: { 'x-key': '1' } })`);
  const result = await walkPages(
    {
      named: { page: call(muted), stubs: [{ host: muted.host, method: 'PUT', path: '/rates' }] },
      unnamed: { page: call(muted), stubs: [{ path: '/rates' }], expect: says('Done') },
      direct: { page: call(unlisted), stubs: [{ path: '/rates' }] },
      redirect: {
        page: call({ url: '' }),
        stubs: [{ path: '/rates', status: 307, headers: { location: unlisted.url } }],
      },
    },
    { environment: { mutedHosts: [muted.host] } },
  );
  expect(causesOf(result)).toEqual({
    named: 'passed',
    unnamed: 'muted_host_needed',
    direct: 'unlisted_host',
    redirect: 'unlisted_host',
  });
  expect(result.goals.named.traffic.hosts).toEqual([result.site.host]);
  expect(muted.connections + unlisted.connections).toBe(0);
});

test.each([
  [{ path: 'http://127.0.0.1:2/pay' }, /:\d+: goals.goal.stubs.0: 127.0.0.1:2 is not listed/],
  [{ host: '127.0.0.1:3', path: '/pay' }, /PRODUCTION/],
  [{ path: '/pay', abort: true, status: 500 }, /An aborted request gets no reply/],
  [{ path: '/pay', json: {}, body: 'x' }, /A reply has one body/],
  [{ path: '/pay', delay: 500 }, /in seconds/],
  [{ path: '/pay', json: { key: '{{key}}' } }, /\{\{key\}\} is a secret/],
])('a wrong stub is refused with its line: %j', async (stub, message) => {
  const goal = { ...CLICK_GO, data: { key: { secret: 'KEY' } }, stubs: [stub] };
  const project = createProject('http://127.0.0.1:1', {
    goals: { goal },
    environment: { productionHosts: ['127.0.0.1:3'] },
  });
  await expect(project.walk()).rejects.toThrow(message);
});
