import { setTimeout as delay } from 'node:timers/promises';
import { XMLParser } from 'fast-xml-parser';
import { expect, test } from 'vitest';
import { act, startModel } from '../fixtures/model-server.ts';
import { buttonPage, CLICK_GO, walkPages } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const post = (path, body = '') => `fetch('${path}', { method: 'POST', body: '${body}' })`;
const after = (ms, reply) => () => delay(ms, reply);
const codesOf = (goals) =>
  Object.fromEntries(Object.values(goals).map(({ id, cause }) => [id, cause?.code ?? 'passed']));

test('a page that claims success does not pass while its write has not gone through', async () => {
  const { goals } = await walkPages(
    {
      answered: buttonPage(`await ${post('/500')}`),
      optimistic: buttonPage(post('/late-500')),
      'optimistic-and-right': buttonPage(post('/late-200')),
      rejected: buttonPage(post('/422')),
      aborted: buttonPage(`fetch('/never', { method: 'POST', signal: AbortSignal.timeout(100) }).catch(() => {})`),
      'on-the-next-page': buttonPage(`location = '/next'; return`),
      'at-a-gateway-on-the-next-page': buttonPage(`location = '/other'; return`),
      'after-a-slow-query': buttonPage(post('/graphql', 'mutation'), `<script>${post('/graphql', 'query')}</script>`),
      'from-a-worker': buttonPage(
        `new Worker(URL.createObjectURL(new Blob([\`fetch('\${origin}/late-500', { method: 'POST' })\`]))); await new Promise((done) => setTimeout(done, 300))`,
      ),
    },
    {
      workers: 2,
      routes: {
        ...{
          '/500': 500,
          '/422': 422,
          '/late-500': after(2000, 500),
          '/late-200': after(500, 200),
          '/never': () => undefined,
        },
        '/next': `Done<script>${post('/late-500')}</script>`,
        '/other': `Done<script>${post('/503')}</script>`,
        '/503': 503,
        '/graphql': ({ body }) => (body === 'query' ? undefined : 500),
      },
    },
  );

  expect(codesOf(goals)).toEqual({
    answered: 'server_error',
    optimistic: 'server_error',
    'optimistic-and-right': 'passed',
    rejected: 'write_rejected',
    aborted: 'write_rejected',
    'on-the-next-page': 'server_error',
    'at-a-gateway-on-the-next-page': 'app_unreachable',
    'after-a-slow-query': 'server_error',
    'from-a-worker': 'server_error',
  });
});

test('trouble on the way to the app is never its failure', async () => {
  const [gone, gateway] = [await startSite({}), await startSite({ '/502': 502, '/429': 429 })];
  gone.close();
  const reading = (url, init = '{}') => ({
    page: buttonPage(`await (await fetch('${url}', ${init})).json()`),
    expect: [{ text: 'Done', timeout: 0.3 }],
  });
  const { goals } = await walkPages(
    {
      gateway: reading('/503'),
      limited: reading('/429'),
      reset: reading('/reset'),
      'cut-short': reading('/cut'),
      'api-down': reading(gone.url),
      'api-down-at-preflight': reading(gone.url, `{ headers: { 'x-app': '1' } }`),
      'api-gateway': reading(`${gateway.url}/502`),
      'api-gateway-at-preflight': reading(`${gateway.url}/502`, `{ headers: { 'x-app': '1' } }`),
      'api-limited': reading(`${gateway.url}/429`),
      'api-oracle': { page: buttonPage(), expect: [{ text: 'Done' }, { api: { path: `${gone.url}/state` } }] },
    },
    {
      workers: 2,
      hosts: [gone.host, gateway.host],
      routes: {
        '/503': 503,
        '/429': 429,
        '/reset': (_request, response) => response.destroy(),
        '/cut': (_request, response) =>
          void response.writeHead(200).write('{', () => setTimeout(() => response.destroy(), 100)),
      },
    },
  );

  const expected = Object.keys(goals).map((id) => [id, id.endsWith('limited') ? 'rate_limited' : 'app_unreachable']);
  expect(codesOf(goals)).toEqual(Object.fromEntries(expected));
});

test('with the middle goal of three false, the terminal, the JSON, JUnit and the exit code agree', async () => {
  const site = await startSite({ '/': buttonPage() });
  const project = createProject(site.url, {
    goals: { first: CLICK_GO, middle: { ...CLICK_GO, expect: [{ text: 'Never', timeout: 0.1 }] }, last: CLICK_GO },
  });
  const { stdout, stderr, code } = await project.cli(['walk', '--json', '--out', 'out', '--workers', '1']);

  const expected = ['first passed', 'middle failed', 'last passed'];
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(project.read('out/handoff.json')));
  expect(JSON.parse(stdout).goals.map(({ id, outcome }) => `${id} ${outcome}`)).toEqual(expected);
  expect(stderr.match(/\w+ (passed|failed)(?= \(\d)/g)).toEqual(expected);
  const cases = new XMLParser({ ignoreAttributes: false }).parse(project.read('out/junit.xml')).testsuites.testsuite
    .testcase;
  expect(cases.map((entry) => `${entry['@_name']} ${entry.failure ? 'failed' : 'passed'}`)).toEqual(expected);
});

test('a planner that gets nowhere is stuck, and the control is named', async () => {
  const model = await startModel([act(['click', 'Next'])]);
  const clock = (to) =>
    `<a href="${to}">Next</a><p id="now"></p><script>now.textContent = new Date().toISOString()</script>`;
  const goal = { intent: 'Reach the end.', trail: undefined };
  const { goals } = await walkPages(
    { dead: { ...goal, page: '<button>Next</button>' }, circle: { ...goal, page: clock('/back') } },
    { env: model.env, routes: { '/back': clock('/circle') } },
  );

  for (const stuck of Object.values(goals)) expect(told(stuck)).toMatch(/^inconclusive stuck.*click Next/);
  expect(goals.dead.steps.length).toBeLessThanOrEqual(5);
  expect(goals.circle.steps.length).toBeLessThanOrEqual(8);
});

test('a retry that passes is flaky and keeps both attempts, and a refusal is not retried', async () => {
  const replies = [500, 200];
  const { goals, exitCode } = await walkPages(
    {
      flaky: buttonPage(`await ${post('/save')}`),
      broken: buttonPage(`await ${post('/500')}`),
      refused: buttonPage(post('/api/orders')),
    },
    { retries: 1, routes: { '/save': () => replies.shift(), '/500': 500 } },
  );

  expect(goals.flaky).toMatchObject({
    outcome: 'passed',
    flaky: true,
    attempts: [{ cause: { code: 'server_error' } }],
  });
  expect(goals.flaky.steps[1].screenshot).not.toBe(goals.flaky.attempts[0].steps[1].screenshot);
  expect(goals.broken).toMatchObject({ outcome: 'failed', flaky: false, attempts: [{ outcome: 'failed' }] });
  expect(goals.refused).toMatchObject({ outcome: 'blocked', attempts: [] });
  expect(exitCode).toBe(1);
});
