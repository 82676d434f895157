import { expect, test } from 'vitest';
import { redirect } from '../../fixtures/accounts.ts';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { PRELUDE, passes, walkPage } from '../../fixtures/pages.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const TRAIL = '.greenroom/trails/it.yaml';
const finish = call('finish', { account: 'Done.' });

/** A goal with no trail, on a page that the test can change between walks. */
async function changingPage(html, goal, routes = {}) {
  const page = { html };
  const site = await startSite({ '/': () => PRELUDE + page.html, ...routes });
  const project = createProject(site.url, { goals: { it: goal } });
  const walk = async (script, options) =>
    (await project.walk(script ? { env: (await startModel(script)).env, ...options } : { planner: 'trail' })).goal;
  return { page, site, project, walk };
}

test.each([
  ['redrawn', `$('ul').innerHTML = ['Fig', 'Apple', 'Pear'].map(row).join('')`],
  [
    'relabelled in place',
    `$('ul').insertAdjacentHTML('beforeend', row('Pear')); ['Fig', 'Apple'].forEach((name, i) => { $('ul').children[i].firstChild.textContent = name })`,
  ],
])('a ref from before a list was %s is refused', async (_title, change) => {
  let grow = (_reply) => undefined;
  const grown = new Promise((resolve) => {
    grow = resolve;
  });
  let seen = () => undefined;
  const drawn = new Promise((resolve) => {
    seen = resolve;
  });
  const { walk, site } = await changingPage(
    `<ul></ul><script>const row = (name) => '<li><b>' + name + '</b> <button onclick="fetch(&quot;/open&quot;, { method: &quot;POST&quot; })">Open</button>';
    $('ul').innerHTML = ['Apple', 'Pear'].map(row).join(''); fetch('/grow').then(() => { ${change}; fetch('/drawn') })</script>`,
    { expect: [{ request: { method: 'POST', path: '/open' }, timeout: 0 }] },
    { '/grow': () => grown, '/drawn': () => seen() ?? 204 },
  );
  const goal = await walk([
    async ({ ref }) => grow(204) ?? (await drawn) ?? act(['click', ref(/button Open/)]),
    finish,
  ]);
  expect([goal.steps[1].note, site.writes()]).toEqual([expect.stringContaining('the page has changed'), []]);
});

test('Remove takes out the same item after the rows are reordered and wrapped', async () => {
  const remove = (name) => `<button onclick="say('Took out ${name}.')">Remove</button>`;
  const { page, walk } = await changingPage(
    `<h1>Your cart</h1><table>${['Blue mug XL', 'Blue mug'].map((name) => `<tr><td>${name}<td>$9.00<td>${remove(name)}`).join('')}</table>`,
    { expect: [{ text: 'Took out Blue mug.' }] },
  );
  expect(told(await walk([({ ref }) => act(['click', ref(/button Remove/)])]))).toBe('passed');
  page.html = `<h1>Your cart</h1><section>${['Blue mug', 'Teapot', 'Blue mug XL'].map((name) => `<div><div><a href="#">${name}</a><p>$12.00</p></div><div><i>In stock</i>${remove(name)}</div></div>`).join('')}</section>`;
  expect(told(await walk())).toBe('passed');
});

test('a renamed button drifts a replay, and is healed with a diff that is written only when asked', async () => {
  const { project, walk } = await changingPage(`<button onclick="say('Saved')">Keep</button>`, {
    trail: [{ click: 'Save' }],
    expect: [{ text: 'Saved' }],
  });
  const script = [({ ref }) => act(['click', ref(/button Keep/)])];
  expect(told(await walk())).toMatch(/^inconclusive trail_drifted/);
  expect(await walk(script)).toMatchObject({
    outcome: 'inconclusive',
    cause: { code: 'trail_healed' },
    healed: true,
    trail: { status: 'proposed', diff: expect.stringMatching(/-.*click: Save\n\+.*click: Keep/) },
  });
  expect(project.read(TRAIL)).toContain('Save');
  await walk(script, { updateTrails: true });
  expect(await walk()).toMatchObject({ outcome: 'passed', healed: false });
});

test('a trail holds the names of fresh values, and replays on another port with another id', async () => {
  const taken = new Set();
  const tomorrow = () => new Date(Date.now() + 86_400_000).toISOString().slice(0, 10);
  const routesFor = (id) => ({
    'GET /':
      '<form method="post"><label>Email <input name="email"></label><label>Start <input name="start" type="date"></label><button>Sign up</button></form>',
    'POST /'({ body }, response) {
      const { email, start } = Object.fromEntries(new URLSearchParams(body));
      return taken.has(email) || start !== tomorrow() ? 422 : taken.add(email) && redirect(response, '/list');
    },
    '/list': `<a href="/orders/${id}">Order #${id}</a>`,
    [`/orders/${id}`]: 'Details',
  });
  const [first, second] = await Promise.all([startSite(routesFor(1041)), startSite(routesFor(2977))]);
  const data = { email: '{{unique}}@example.test', start: { date: 'tomorrow' } };
  const project = createProject(first.url, {
    environment: { allowedHosts: [first.host, second.host] },
    goals: { it: { grants: ['signup'], data, expect: [{ url: '/orders/*' }] } },
  });
  const { env } = await startModel([
    ({ shown }) =>
      act(['fill', 'Email', /\w+@example\.test/.exec(shown)[0]], ['fill', 'Start', tomorrow()], ['click', 'Sign up']),
    ({ ref }) => act(['click', ref(/link Order/)]),
  ]);
  expect(told((await project.walk({ env })).goal)).toBe('passed');
  expect(project.read(TRAIL)).not.toMatch(/example\.test|\d{4}/);
  expect([told((await project.walk({ url: second.url, planner: 'trail' })).goal), taken.size]).toEqual(['passed', 2]);
});

const banner = (ms) => `<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend',
  '<div id="consent" style="position:fixed;inset:0;background:#fffd">We use cookies. <button onclick="parentNode.remove()">Accept all</button></div>'), ${ms})</script>`;
const lateButton = (ms) =>
  `<button hidden onclick="say('Saved')">Save</button><script>setTimeout(() => { $('button').hidden = false }, ${ms})</script>`;

test('a covered target is never forced, and the message names the cover', async () => {
  const { goal } = await walkPage(lateButton(1300) + banner(1000), [{ click: 'Save' }], 'Saved');
  expect(told(goal)).toMatch(/^inconclusive trail_drifted: .*covered by <div#consent> "We use cookies/);
});

test.each([
  ['no banner', lateButton(0)],
  ['a banner after a second', lateButton(1300) + banner(1000)],
  ['a banner that comes after the step was skipped', lateButton(3500) + banner(3000)],
])('a trail with an optional step works with %s', (_title, html) =>
  passes(html, [{ click: 'Accept all', optional: true }, { click: 'Save' }], 'Saved'),
);

test('an optional step that matches twice is drift, not a step to skip', async () => {
  const { goal } = await walkPage(
    `<button>Close</button><button>Close</button>${lateButton(0)}`,
    [{ click: 'Close', optional: true }, { click: 'Save' }],
    'Saved',
  );
  expect(told(goal)).toMatch(/^inconclusive trail_drifted/);
});

test('a recorded answer to a consent banner is optional', async () => {
  const { page, project, walk } = await changingPage(lateButton(0) + banner(0), { expect: [{ text: 'Saved' }] });
  expect(told(await walk([act(['click', 'Accept all'], ['click', 'Save'])]))).toBe('passed');
  expect(project.read(TRAIL).match(/optional/g)).toHaveLength(1);
  page.html = lateButton(0);
  expect(told(await walk())).toBe('passed');
});

test('a table of 5,000 rows is shown cut, says so, and can be searched', async () => {
  const rows = Array.from(
    { length: 5000 },
    (_, index) => `<tr><td>Item ${index}<td><button onclick="say('Opened ${index}.')">Open</button>`,
  );
  const model = await startModel([
    call('look', { find: 'Item 4999' }),
    ({ news }) => act(['click', /Item 4999.*?\[(\d+) Open/s.exec(news)[1]]),
  ]);
  const { goal } = await walkPage(`<table>${rows.join('')}</table>`, undefined, 'Opened 4999.', { env: model.env });
  expect(told(goal)).toBe('passed');
  expect(model.turns[0].bytes).toBeLessThan(40_000);
  expect(model.turns[0].news).toMatch(/\d+ more like these\).*Parts were cut/s);
});

test('a planner is told of a download once', async () => {
  const model = await startModel([act(['click', 'Export']), act(['click', 'Close'])]);
  const attachment = (_request, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename="a.csv"' }).end('a');
  await passes(
    `<a href="/a">Export</a><button onclick="say('Closed')">Close</button>`,
    undefined,
    [{ download: 'a.csv' }, { text: 'Closed' }],
    { env: model.env, routes: { '/a': attachment } },
  );
  expect(model.turns.at(-1).shown.match(/Downloaded: a\.csv|nothing changed/g)).toEqual(['Downloaded: a.csv']);
});
