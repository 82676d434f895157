import fc from 'fast-check';
import { expect, test } from 'vitest';
import { valueAt } from '../../../runner/walk/setup.ts';
import { buttonPage, CLICK_GO, causesOf } from '../../fixtures/one-goal.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const CREATE = {
  request: { path: '/test/projects', json: { name: 'Juno {{unique}}' } },
  capture: { id: 'project.id' },
};
const REMOVE = { request: { method: 'DELETE', path: '/test/projects/{{id}}' } };
const SEEDED = { ...CLICK_GO, setup: [CREATE], teardown: [REMOVE], start: '/project?id={{id}}' };
const CREATED_AND_REMOVED = ['POST /test/projects', 'DELETE /test/projects/7'];

async function seeded(goals, routes = {}, environment = {}) {
  const site = await startSite({
    'POST /test/projects': (_request, response) => {
      response.setHeader('set-cookie', 'seeded=yes; Path=/');
      return { project: { id: 7 } };
    },
    'DELETE /test/projects/7': 204,
    '/project': buttonPage("document.cookie = 'walked=yes'"),
    ...routes,
  });
  return { site, project: createProject(site.url, { goals, environment }) };
}

test('a set-up seeds the walk in its session, needs no grant, and is torn down with the last cookies', async () => {
  const { site, project } = await seeded({ goal: SEEDED });
  const { goal } = await project.walk();
  expect(told(goal)).toBe('passed');
  const [create, page] = site.requests;
  expect(JSON.parse(create.body)).toEqual({ name: `Juno ${goal.data.unique.value}` });
  expect([page.url, page.headers.cookie]).toEqual(['/project?id=7', 'seeded=yes']);
  expect(site.writes()).toEqual(CREATED_AND_REMOVED);
  expect(site.requests.at(-1).headers.cookie).toBe('seeded=yes; walked=yes');
  expect(goal.teardown).toEqual([{ method: 'DELETE', path: '/test/projects/7', status: 204, result: 'done' }]);
  expect([goal.committed, goal.traffic.writes]).toEqual([[], []]);
});

test('a request of the set-up satisfies no oracle, and each try is torn down', async () => {
  const expected = [{ request: { method: 'POST', path: '/test/projects' }, timeout: 0.1 }];
  const { site, project } = await seeded({ goal: { ...SEEDED, expect: expected } });
  const { goal } = await project.walk({ retries: 1 });
  expect(goal.outcome).toBe('failed');
  expect(site.writes()).toEqual([...CREATED_AND_REMOVED, ...CREATED_AND_REMOVED]);
});

test('a set-up that fails blocks the goal, and what it has made so far is removed', async () => {
  const second = (path, capture) => ({
    ...SEEDED,
    setup: [CREATE, { request: { path }, capture: capture ?? { task: 'id' } }],
    teardown: [{ request: { method: 'DELETE', path: '/tasks/{{task}}' } }, REMOVE],
  });
  const { site, project } = await seeded(
    { status: second('/down'), body: second('/refused'), signedOut: second('/private'), capture: second('/other') },
    {
      '/down': 500,
      '/refused': { ok: false },
      '/private': (_request, response) => response.writeHead(302, { location: '/login' }).end(),
      '/login': '<h1>Sign in</h1>',
      '/other': { id: '', name: 'Ada' },
    },
  );
  const { goals, exitCode } = await project.walk({ workers: 1 });
  expect(Object.values(goals).map(told)).toEqual(
    [
      'POST /down was answered 500.',
      'POST /refused was answered 200 with "ok": false.',
      'POST /private was redirected to the sign-in page /login.',
      'POST /other was answered 200, but the reply has no text or exact number at id. Its keys: id, name.',
    ].map((ending) => `blocked setup_failed: The set-up request ${ending}`),
  );
  expect(exitCode).toBe(3);
  expect(site.writes().filter((write) => write.startsWith('DELETE'))).toEqual(Array(4).fill(CREATED_AND_REMOVED[1]));
  expect(goals.status.teardown.map(({ result }) => result)).toEqual(['skipped', 'done']);
});

test('a teardown runs after a spent budget and after an interruption', async () => {
  const stop = new AbortController();
  const { site, project } = await seeded(
    { slow: { ...SEEDED, start: '/never', budget: { seconds: 0.3 } }, stopped: { ...SEEDED, start: '/stop' } },
    { '/never': () => undefined, '/stop': () => stop.abort() },
  );
  const result = await project.walk({ workers: 1, signal: stop.signal });
  expect(causesOf(result)).toEqual({ slow: 'budget_spent', stopped: 'interrupted' });
  expect(site.writes()).toEqual([...CREATED_AND_REMOVED, ...CREATED_AND_REMOVED]);
});

test('a failed teardown is reported, and leaves the outcome as it is', async () => {
  const gone = { request: { method: 'DELETE', path: '/gone', status: [204, 404] } };
  const { project } = await seeded(
    { goal: { ...SEEDED, teardown: [REMOVE, gone] } },
    { 'DELETE /test/projects/7': 500 },
  );
  const { code, stdout } = await project.cli(['walk', '--out', 'out']);
  expect(code).toBe(0);
  for (const report of [stdout, project.read('out/report.html'), project.read('out/junit.xml')])
    expect(report).toContain(
      'The teardown of goal may have left data behind: DELETE /test/projects/7 was answered 500.',
    );
  expect(stdout).not.toContain('/gone');
});

test('captures reach the goals that need them, and the teardown waits for those', async () => {
  const { site, project } = await seeded({
    first: SEEDED,
    second: { ...CLICK_GO, needs: ['first'], start: '/project?second={{id}}' },
  });
  const result = await project.walk();
  expect(causesOf(result)).toEqual({ first: 'passed', second: 'passed' });
  const order = site.requests.map(({ url }) => url).filter((url) => url.includes('7'));
  expect(order).toEqual(['/project?id=7', '/project?second=7', '/test/projects/7']);
  expect(result.goals.first.teardown).toMatchObject([{ result: 'done' }]);

  site.requests.length = 0;
  expect(causesOf(await project.walk({ dryRun: true }))).toEqual({ first: 'dry_run', second: 'dry_run' });
  expect(site.requests).toEqual([]);
});

test('a captured value stays text, and a credential stays secret', async () => {
  const [odd, token, password] = ['a/b?c="{{unique}}"', 'plainlookingvalue', 'correct-horse-battery'];
  const use = { path: '/use/{{odd}}', headers: { 'x-pass': '{{pass}}' }, json: { odd: '{{odd}}', pw: '{{password}}' } };
  const { site, project } = await seeded(
    {
      goal: {
        ...CLICK_GO,
        start: '/project?p={{pass}}',
        data: { password: { secret: 'PASSWORD' } },
        setup: [
          { request: { path: '/values' }, capture: { odd: 'list.0', pass: 'session.token', up: 'up' } },
          { request: { ...use, status: 404 } },
        ],
        teardown: [{ request: { method: 'DELETE', path: '/test/projects/{{up}}' } }],
      },
    },
    { '/values': { list: [odd], session: { token }, up: '..' } },
  );
  const { goal, dir } = await project.walk({ env: { PASSWORD: password } });
  expect(told(goal)).toBe('passed');
  const { url, body, headers } = site.requests[1];
  expect([url, JSON.parse(body), headers['x-pass']]).toEqual([
    `/use/${encodeURIComponent(odd)}`,
    { odd, pw: password },
    token,
  ]);
  expect(goal.teardown[0].note).toContain('".." cannot stand in a path');
  expect(everythingIn(dir)).not.toMatch(new RegExp(`${token}|${password}`));
});

test("a set-up carries the bearer token of the goal's sign-in", async () => {
  const { site, project } = await seeded(
    { login: { ...CLICK_GO, start: '/enter' }, goal: { ...SEEDED, as: 'login' } },
    { '/enter': buttonPage("await fetch('/me', { headers: { authorization: 'Bearer abc123def456' } })"), '/me': {} },
  );
  expect(causesOf(await project.walk())).toEqual({ login: 'passed', goal: 'passed' });
  const own = site.requests.filter(({ path }) => path.startsWith('/test/'));
  expect(own.map(({ headers }) => headers.authorization)).toEqual(['Bearer abc123def456', 'Bearer abc123def456']);
});

test('a set-up or teardown that is redirected to an unlisted host blocks, and nothing reaches it', async () => {
  const other = await startSite({});
  const away = [{ request: { path: '/away' } }];
  const { project } = await seeded(
    { before: { ...CLICK_GO, setup: away }, after: { ...CLICK_GO, start: '/project', teardown: away } },
    { '/away': (_request, response) => response.writeHead(307, { location: other.url }).end() },
  );
  expect(causesOf(await project.walk({ workers: 1 }))).toEqual({ before: 'unlisted_host', after: 'unlisted_host' });
  expect(other.connections).toBe(0);
});

test.each([
  [{ setup: [REMOVE, CREATE] }, /:\d+: goals.goal.setup.0.request: \{\{id\}\} is captured later/],
  [{ teardown: [REMOVE] }, /teardown.0.request: \{\{id\}\} is not in the goal's data/],
  [{ setup: [CREATE], data: { id: '1' } }, /setup.0.capture.id: The goal has a value "id" already/],
  [{ setup: [CREATE], data: { page: '/p/{{id}}' } }, /data.page: \{\{id\}\} is captured later/],
  [{ setup: [{ ...CREATE, capture: { id: 'items[0].id' } }] }, /such as project.id or items.0.id/],
  [{ setup: [{ request: { path: 'http://127.0.0.1:2/{{unique}}' } }] }, /setup.0.request.path: .*127.0.0.1:2/],
  [{ setup: [{ request: { path: '/{{key}}' } }], data: { key: { secret: 'KEY' } } }, /\{\{key\}\} is a secret/],
])('a wrong set-up is refused with its line: %j', async (goal, message) => {
  const project = createProject('http://127.0.0.1:1', { goals: { goal: { ...CLICK_GO, ...goal } } });
  await expect(project.walk()).rejects.toThrow(message);
});

test('a dotted path finds the text that stands there, and nothing that a reply only inherits', () => {
  const keys = fc.array(fc.stringMatching(/^[a-z\d]{1,6}$/), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(keys, fc.oneof(fc.string({ minLength: 1 }), fc.integer()), (path, value) => {
      const json = path.reduceRight((inner, key) => ({ [key]: inner }), value);
      expect(valueAt(json, path.join('.'))).toBe(String(value));
      expect(valueAt(json, [...path, 'length'].join('.'))).toBeUndefined();
      expect(valueAt(json, 'constructor.name')).toBeUndefined();
    }),
    { seed: 1 },
  );
  expect(valueAt(JSON.parse('{"id":9007199254740993}'), 'id')).toBeUndefined();
});
