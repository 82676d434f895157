import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { createProject, shopProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const HOME = { home: { smoke: true, expect: [{ title: 'Test' }] } };

/** Each control has an id, and says so to the server when it gets the focus or a click. */
const CONTROLS = `
  <nav aria-label="Main"><a id="c0" href="#a">Cart (2)</a> <a id="c1" href="#b">Help</a></nav>
  <main>
    <label>Email <input id="c2"></label><input id="c3" placeholder="yes"><input id="c4"><input id="c5">
    <label>Size <select id="c6"><option>S<option>M</select></label>
    <label><input id="c7" type="checkbox" checked> Help</label>
    <table><tr><td>Apollo<td><button id="c8">Edit</button><tr><td>Gemini<td><button id="c9">Edit</button></table>
    <button id="c10">a: "b", #c {d}</button><button id="c11">##[error]\u202ex</button>
    <button id="c12"><svg width="9" height="9"></svg></button><button id="c13"><svg width="9" height="9"></svg></button>
    <div id="c14" style="cursor: pointer">More</div><button hidden>Hidden</button>
    <iframe src="/inner"></iframe>
  </main>`;
const REPORTER = `<script>let last; for (const type of ['focusin', 'click']) addEventListener(type, ({ target }) => {
  const { id } = target.closest('[id]'); if (id !== last) fetch('/used?' + (last = id)) })</script>`;

test('every line, pasted into a trail, uses exactly its control', async () => {
  const site = await startSite({
    '/': CONTROLS + REPORTER,
    '/inner': `<p>Billing</p><button id="c15">Edit</button>${REPORTER}`,
    '/used': 204,
  });
  const project = createProject(site.url, { goals: HOME });
  const { stdout, code } = await project.cli(['look']);
  expect(code).toBe(0);
  expect(stdout).toContain('- click: { role: "button", name: "Edit", within: "Gemini" }');
  expect(stdout).toContain('- select: { Size: "S" } # or M');
  expect(stdout).not.toMatch(/Hidden|##\[|\u202e/);
  expect(existsSync(join(project.root, '.greenroom/runs'))).toBe(false);

  project.write('.greenroom/trails/home.yaml', `steps:\n${stdout}`);
  project.edit('.greenroom/state-contract.yaml', ({ goals }) => {
    goals.home = { expect: [{ request: { method: 'GET', path: '/used?c15' } }] };
  });
  expect(told((await project.walk({ planner: 'trail' })).goal)).toBe('passed');
  const used = site.requests.filter(({ path }) => path === '/used').map(({ url }) => url.split('?')[1]);
  expect(used).toEqual(Array.from({ length: 16 }, (_, index) => `c${index}`));
});

test('a page of 5,000 rows is a few lines, and --grep finds a row', async () => {
  const rows = Array.from({ length: 5000 }, (_, n) => `<tr><td>Invoice ${n}<td><button>Open</button>`);
  const site = await startSite({ '/big': `<table>${rows.join('')}</table><button>Export</button>` });
  const project = createProject(site.url, { goals: HOME });
  const { stdout } = await project.cli(['look', '/big']);
  expect(parse(stdout)).toHaveLength(4);
  expect(stdout).toContain('# and 4997 more like these');
  expect(parse((await project.cli(['look', '/big', '--grep', 'invoice 4321'])).stdout)).toEqual([
    { click: { role: 'button', name: 'Open', within: 'Invoice 4321' } },
  ]);
});

test('--after stops before a purchase unless --commit is given, and says where a trail drifts', async () => {
  const { shop, project } = await shopProject();
  const held = await project.cli(['look', '--after', 'checkout']);
  expect(held.code).toBe(0);
  expect(held.stdout).toMatch(/Replayed 6 of the 7 steps of "checkout".*a purchase \(button "Place order"\).*--commit/);
  expect(held.stdout).toContain('- click: "Place order" # needs grants: [purchase]');
  expect(held.stdout).toContain('- fill: { Card number: "{{cardNumber}}" }');
  expect(held.stdout).not.toContain('4242');
  expect(shop.orders).toHaveLength(0);

  expect((await project.cli(['look', '--after', 'checkout', '--commit'])).stdout).toMatch(/ at http.*\/orders\//);
  expect(shop.orders).toHaveLength(1);

  project.write('.greenroom/trails/search.yaml', { steps: [{ click: 'Cart' }, { click: 'Nowhere' }] });
  project.edit('.greenroom/environment.yaml', (manifest) => Object.assign(manifest, { timeouts: { target: 0.5 } }));
  const drifted = await project.cli(['look', '--after', 'search']);
  expect(drifted.stdout).toMatch(/Replayed 1 of the 2 steps.*"click Nowhere".*\n.*\/cart\n/);
});

test('--as looks in a session, and signs nobody up by itself', async () => {
  const { project } = await shopProject();
  expect((await project.cli(['look', '/account', '--as', 'sign-in'])).stdout).toContain('Display name');
  const refused = await project.cli(['look', '/account', '--as', 'sign-up']);
  expect(refused).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('Add --commit') });
});

test('a look is contained and redacted, and bad input is refused', async () => {
  const other = await startSite({});
  const site = await startSite({
    '/leaky': `<img src="${other.url}/pixel"><button>Go</button>`,
    '/keys': `<button>Copy hunter2-hunter2</button><label>Note <input value="hunter2-hunter2"></label>
      <p class="private">Ann Lee <button>Call</button></p><p>Office <button>Call</button></p>`,
  });
  const goals = { home: { ...HOME.home, data: { key: { secret: 'KEY' } } } };
  const project = createProject(site.url, { goals, environment: { mask: ['.private'] } });
  expect(await project.cli(['look', '/leaky'])).toMatchObject({ code: 3, stderr: expect.stringContaining(other.host) });
  expect(other.connections).toBe(0);
  const { stdout } = await project.cli(['look', '/keys'], { KEY: 'hunter2-hunter2' });
  expect(stdout).toContain('- fill: { Note: "" }');
  expect(stdout).not.toMatch(/hunter2|Ann/);
  for (const args of [['login'], ['--after', 'hom'], ['--as', 'home', '--after', 'home']])
    expect((await project.cli(['look', ...args])).code).toBe(2);
});
