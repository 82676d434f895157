import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { buttonPage, CLICK_GO, walkSite } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const eventsOf = ({ dir, goal }) =>
  readFileSync(join(dir, goal.events), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const after = (ms, code) => `<script>addEventListener('load', () => setInterval(() => { ${code} }, ${ms}))</script>`;

test.each([
  [
    'target',
    { '/': `<div hidden>${buttonPage()}</div>${after(2000, 'go.parentNode.hidden = false')}` },
    'trail_drifted',
  ],
  ['oracle', { '/': buttonPage('return setTimeout(() => (out.textContent = "Done"), 6000)') }, 'oracle_false'],
  ['navigation', { '/': () => delay(2000, buttonPage()) }, 'app_unreachable'],
  [
    'write',
    { '/': buttonPage("setTimeout(() => fetch('/save', { method: 'POST' }), 600)"), '/save': () => delay(12_000, 200) },
    'write_unanswered',
  ],
])('timeouts.%s sets how long that is waited for', async (name, routes, code) => {
  const goal = { ...CLICK_GO, expect: [{ text: 'Done' }] };
  const within = (seconds) =>
    walkSite(routes, goal, { planner: 'trail', environment: { timeouts: { [name]: seconds } } });
  const [short, long] = await Promise.all([within(0.5), within(20)]);
  expect([short.goal.cause?.code, told(long.goal)]).toEqual([code, 'passed']);
});

test('a step that could not be done keeps its call log, and the report shows it', async () => {
  const page = `<button disabled hidden id="go">Go</button>${after(500, 'go.hidden = false')}`;
  const { goal, dir } = await walkSite({ '/': page }, CLICK_GO, {
    planner: 'trail',
    environment: { timeouts: { target: 2 } },
  });
  expect(goal.steps[1].callLog.join('\n')).toMatch(/^waiting for Go\n.* {2}it is disabled\n {2}gave up after \d+ ms$/s);
  expect(readFileSync(join(dir, 'report.html'), 'utf8')).toContain('it is disabled');
});

test("a request's event has its timing and outcome as fields", async () => {
  const run = await walkSite({
    '/': buttonPage("await fetch('/save', { method: 'POST' })"),
    '/save': () => delay(200, 201),
  });
  const event = eventsOf(run).find(({ type, method }) => type === 'request' && method === 'POST');
  expect(event).toMatchObject({ url: `${run.site.url}/save`, status: 201, step: 1 });
  expect(event.durationMs).toBeGreaterThanOrEqual(200);
  expect(event.startedAt).toBeLessThan(event.time);
  expect(eventsOf(run).at(-1)).toMatchObject({ type: 'outcome', outcome: 'passed' });
});

test('an internal error keeps its stack in the event log', async () => {
  const onProgress = function brokenListener({ type }) {
    if (type === 'step') throw new Error('Out of order');
  };
  const run = await walkSite({ '/': buttonPage() }, CLICK_GO, { onProgress });
  expect(told(run.goal)).toBe('inconclusive internal_error: Out of order');
  expect(eventsOf(run).at(-1).stack).toContain('brokenListener');
});

test('--debug logs waits, retries, rules and steps on standard error, redacted', async () => {
  const page = `<label>Password <input type="password" id="word"></label>${buttonPage("await fetch('/api/signup?p=' + word.value, { method: 'POST' }); return")}`;
  const site = await startSite({ '/': page, '/api/signup': 201 });
  const trail = [{ fill: { Password: '{{password}}' } }, { click: 'Go' }];
  const goal = {
    trail,
    grants: ['signup'],
    repeat: true,
    data: { password: { secret: 'WORD' } },
    expect: [{ text: 'Done', timeout: 0.3 }],
  };
  const project = createProject(site.url, { goals: { goal } });
  const { stderr } = await project.cli(['walk', '--debug', '--retries', '1'], { WORD: 'correct-horse-battery' });
  const types = stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line).type);
  expect(types).toEqual(expect.arrayContaining(['wait', 'retry', 'commit', 'step', 'request']));
  expect(stderr).not.toContain('horse');
});
