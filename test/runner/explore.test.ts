import { expect, test } from 'vitest';
import { createProject, told } from '../fixtures/project.ts';
import { startSite } from '../fixtures/site.ts';

const page = (body) => `<style>a, button { display: block; padding: 12px }</style>${body}`;

async function exploring(routes, args = [], environment = {}) {
  const site = await startSite(routes);
  const project = createProject(site.url, { goals: {}, environment });
  project.remove('.greenroom/state-contract.yaml');
  const { stdout, stderr, code } = await project.cli(['explore', '--json', '--out', 'out', ...args]);
  const goal = JSON.parse(stdout).goals[0];
  return { site, project, goal, stderr, code, ...goal.exploration };
}

const WRITERS = {
  '/': page(`<script>fetch('/seen', { method: 'POST' }); fetch('/graphql', { method: 'POST', body: '{"query":"{ me }"}', headers: { 'content-type': 'application/json' } })</script>
    <button onclick="fetch('/star', { method: 'PUT' }).then((reply) => reply.json())">Star</button>
    <button onclick="navigator.sendBeacon('/beacon'); document.forms[0].submit()">Details</button>
    <button onclick="fetch('/api/orders', { method: 'POST' })">Surprise</button>
    <form method="post" action="/note"><input aria-label="Note" name="note"><button>Save</button></form>
    <a href="/logout">Leave now</a><a href="/items/1/delete">Tidy</a><button onclick="fetch('/wipe')">Delete everything</button>`),
  '/seen': {},
  '/graphql': {},
  '/star': {},
  '/beacon': 204,
  '/note': page('Saved'),
};

test('no write leaves, not even the reset, and what follows from that is no finding', async () => {
  const { site, goal, withheld } = await exploring(WRITERS, [], {
    reset: { request: { method: 'POST', path: '/reset' } },
    preflight: [{ text: 'Star' }],
  });

  expect(told(goal)).toBe('passed');
  expect(new Set(site.writes())).toEqual(new Set(['POST /graphql']));
  expect(withheld).toEqual(expect.arrayContaining(['POST /seen', 'PUT /star', 'POST /note']));
  expect(site.requests.filter(({ path }) => /logout|delete|wipe/.test(path))).toEqual([]);
});

test('--allow-writes lets ordinary writes out, and still no purchase', async () => {
  const { site } = await exploring(WRITERS, ['--allow-writes']);

  expect(site.writes()).toEqual(expect.arrayContaining(['PUT /star', 'POST /note']));
  expect(site.writes()).not.toContain('POST /api/orders');
});

test('a defect is reported once, by its shortest way, in a bundle that verifies', async () => {
  const other = await startSite({});
  const cards = ['a', 'b', 'c', 'd', 'e', 'f'].map(
    (name) => `<li><a href="/things/${name}">Thing ${name}</a><p>In stock</p></li>`,
  );
  const thing = page(`<a href="/gone">Manual &lt;script&gt;</a><script src="${other.url}/t.js"></script>`);
  const { defects, project, code, site, goal } = await exploring({
    '/': page(`<a href="/long">Long way</a><ul>${cards.join('')}</ul>`),
    '/long': page('<a href="/longer">On</a>'),
    '/longer': page('<a href="/gone">Manual</a><a href="/things/a">A thing</a>'),
    ...Object.fromEntries(['a', 'b', 'c', 'd', 'e'].map((name) => [`/things/${name}`, thing])),
  });

  expect([code, goal.cause.code]).toEqual([1, 'defects_found']);
  expect(defects.map(({ kind, steps }) => [kind, steps.map(({ summary }) => summary).join(', ')])).toEqual([
    ['unlisted-host', 'click Thing a'],
    ['broken-link', 'click Thing a, click Manual <script>'],
    ['broken-link', 'click Thing f'],
  ]);
  expect(other.connections).toBe(0);
  expect(site.requests.filter(({ path }) => path === '/things/d')).toHaveLength(1);
  expect((await project.cli(['verify', 'out'])).code).toBe(0);
  expect(project.read('out/report.html')).toContain('Map of the states');
  expect(project.read('out/report.html')).not.toContain('<script');
});

test('the budget ends it, and the report says that there was more', async () => {
  const { goal, untried, stderr } = await exploring(
    { '/': page(['One', 'Two', 'Three', 'Four'].map((name) => `<button>${name}</button>`).join('')) },
    ['--steps', '3'],
  );

  expect(goal.steps.length).toBeLessThanOrEqual(4);
  expect(untried).toBeGreaterThan(0);
  expect(stderr).toContain('untried');
});

test('production stops it, and an app that is not there is not called sound', async () => {
  const production = await startSite({});
  const leaky = await exploring({ '/': `<img alt="" src="${production.url}/a.png"><a href="/next">Next</a>` }, [], {
    productionHosts: [production.host],
  });
  const down = await exploring({ '/': 503 });

  expect([leaky.goal.cause.code, production.connections, leaky.goal.steps.length]).toEqual(['production_host', 0, 1]);
  expect([down.code, down.goal.cause.code]).toEqual([3, 'app_unreachable']);
});

test('it tries several rows of a list, says how many it skipped, and gives steps that replay', async () => {
  const rows = Array.from(
    { length: 9 },
    (_, index) =>
      `<li>Station ${'ABCDEFGHI'[index]}${'x'.repeat(3)} <button onclick="${index === 3 ? "throw new Error('no stream')" : ''}">Play</button>`,
  );
  const { site, defects, stderr } = await exploring({
    '/': page(
      `<main><h1>Radio</h1><button onclick="list.hidden = !list.hidden">Stations</button><ul id=list hidden>${rows.join('')}</ul></main>`,
    ),
  });
  expect(defects.map(({ message }) => message)).toEqual(['Error: no stream']);
  expect(stderr).toContain('Skipped 3 controls in further rows');
  expect(stderr).not.toContain('--steps');
  const goals = {
    again: {
      trail: defects[0].steps.map(({ action }) => action),
      fatal: ['uncaught_exception'],
      expect: [{ text: 'Play' }],
    },
  };
  expect((await createProject(site.url, { goals }).walk()).goal.cause.code).toBe('fatal_finding');
});

test('a widget on several pages is one finding, and an unlisted host does not stop the preflight', async () => {
  const outside = await startSite({});
  const widget = '<p style="color: #ccc">Chat with us</p>';
  const { defects } = await exploring(
    {
      '/': page(
        `<main><h1>Staging</h1><a href=/about>About</a><p>Hello</p><div class=home>${widget}</div><img alt="" src="${outside.url}/a.png"></main>`,
      ),
      '/about': page(`<main><h1>About</h1><p>Us</p><aside><div class=side>${widget}</div></aside></main>`),
    },
    [],
    { preflight: [{ text: 'Staging' }] },
  );
  expect(defects.map(({ kind, alsoOn }) => [kind, alsoOn.length])).toEqual([
    ['unlisted-host', 0],
    ['accessibility', 1],
  ]);
  expect(outside.connections).toBe(0);
});
