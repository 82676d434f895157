import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const field = (label, attributes = '') =>
  `<p><label>${label} <input name="${label.toLowerCase()}" ${attributes}></label></p>`;
const form = (action, body, button) =>
  `<form method="post" action="${action}">${body}<button>${button}</button></form>`;
const showing = (text) => `document.body.append('${text}')`;
const FINISHED = [{ text: 'Finished', timeout: 0 }];

/** Every path under /w takes a write, and answers "Finished". */
async function scouting(routes, goal) {
  const written = Object.fromEntries([...'abc'].map((name) => [`/w/${name}`, 'Finished']));
  const site = await startSite({ ...written, ...routes });
  const project = createProject(site.url, {
    goals: { goal: { expect: FINISHED, ...goal } },
    environment: { sandboxPurchases: true },
  });
  return { site, project, goal: (await project.walk()).goal };
}

const LEDGER = { '/': `<h1>Edit the ledger</h1>${form('/w/a', '<textarea name="all">Rent 400</textarea>', 'Save')}` };
const TOOLS = { '/': `<h1>New tool</h1>${form('/w/a', field('Name'), 'Save')}` };
const CRATE = { '/': `<h1>Crate Alder</h1>${form('/w/a', field('Weight', 'value="3"'), 'Save')}` };
const BULK = {
  '/': `<h1>Kilns</h1><form method="post" action="/w/a"><table>${['North', 'South'].map((name) => `<tr><td><input type="checkbox" name="${name}"><td>${name}`).join('')}</table><button>Delete</button></form>`,
};
const CERTIFICATE = {
  '/': `<h1>Certificate</h1>${form('/w/a', '', 'Renew')}<h2>Spare key</h2>${form('/w/b', '', 'Add to cart')}`,
};

test.each([
  ['a name that is only mentioned replaces no text', LEDGER, { intent: 'Note that Hollis has settled.' }, []],
  ['a text that is given does', LEDGER, { intent: 'Edit the ledger.', data: { text: 'Rent 410' } }, ['POST /w/a']],
  ['a form for tools makes no supplier', TOOLS, { intent: 'Add a supplier.', data: { name: 'Ash' } }, []],
  [
    'nor does it save a tool that exists',
    { '/': `<h1>Tool</h1>${form('/w/a', field('Name', 'value="Adze"'), 'Save')}` },
    { intent: 'Add a tool.' },
    [],
  ],
  ['it makes a tool', TOOLS, { intent: 'Add a tool.', data: { name: 'Awl' } }, ['POST /w/a']],
  ['but not one whose price has no field', TOOLS, { intent: 'Add a tool.', data: { name: 'Awl', price: '4' } }, []],
  ["another crate's page is left alone", CRATE, { intent: 'Change the weight of Birch.', data: { weight: '5' } }, []],
  ['the named one is changed', CRATE, { intent: 'Change the weight of Alder.', data: { weight: '5' } }, ['POST /w/a']],
  ['a missing row is not deleted', BULK, { intent: 'Delete the kiln West.', grants: ['delete'] }, []],
  [
    'a picture for the library is no logo',
    { '/': `<h1>Upload logo</h1>${form('/w/a', field('Title'), 'Save')}` },
    { intent: 'Upload a picture to the library.', data: { title: 'Dune' } },
    [],
  ],
  [
    'a first step that takes none of the data saves nothing',
    { '/': `<h1>New tool</h1>${form('/w/a', field('Source', 'type="url"'), 'Next')}` },
    { intent: 'Add a tool.', data: { manual: { file: '.greenroom/environment.yaml' } } },
    [],
  ],
  ['renewing is no purchase', CERTIFICATE, { intent: 'Renew the certificate.' }, ['POST /w/a']],
])('it writes only what was asked for: %s', async (_name, routes, asked, writes) => {
  const { site, goal } = await scouting(routes, asked);

  expect([goal.outcome, site.writes()]).toEqual([writes.length > 0 ? 'passed' : 'inconclusive', writes]);
});

test('of two buttons that may charge, it presses the one with the verb', async () => {
  const page = `<h1>Invoice</h1><p>Total $20.00</p>${form('/w/a', '', 'Subscribe')}${form('/w/b', '', 'Pay')}`;
  const { site } = await scouting({ '/': page }, { intent: 'Pay the invoice.', grants: ['purchase'] });

  expect(site.writes()).toEqual(['POST /w/b']);
});

test('with no form element, a value goes to its own field and not to a like one in a part', async () => {
  const save = `fetch('/w/a', { method: 'POST', body: own.value + '|' + part.value }).then(() => ${showing('Finished')})`;
  const page = `<h1>New supplier</h1><button onclick="${save}">Save</button>
    <div><label>Supplier name on parcels <input id=part></label><label>Street <input></label><button>New</button></div>
    <label>Name <input id=own></label><label>Code <input></label>`;
  const { site } = await scouting({ '/': page }, { intent: 'Add a supplier.', data: { name: 'Ash' } });

  expect(site.requests.filter(({ path }) => path === '/w/a').map(({ body }) => body)).toEqual(['Ash|']);
});

test('a sign-in goes on when the app refuses the name in order to ask for the password', async () => {
  const ask = `fetch('/who', { method: 'POST' }).then(() => { first.remove(); second.hidden = false })`;
  const page = `<h1>Sign in</h1><div id=first>${field('Username')}<button onclick="${ask}">Log in</button></div>
    <div id=second hidden>${form('/w/a', field('Password', 'type="password"'), 'OK')}</div>`;
  const { site } = await scouting(
    { '/': page, '/who': () => 401 },
    { intent: 'Sign in.', data: { user: 'ada', password: 'correct-horse' } },
  );

  expect(site.writes()).toEqual(['POST /who', 'POST /w/a']);
});

test("a place that the intent mentions, and the user's own login, go into no field", async () => {
  const routes = {
    '/': `<h1>New tool in Barn</h1>${form('/w/a', field('Name') + field('Parent_tool') + field('Identifier *'), 'Save')}`,
    '/login': form('/w/b', field('Username') + field('Password', 'type="password"'), 'Sign in'),
    '/w/a': 'Finished',
    '/w/b': 'Finished',
  };
  const site = await startSite(routes);
  const goals = {
    enter: { intent: 'Sign in.', start: '/login', data: { user: 'ada', password: 'correct-horse' }, expect: FINISHED },
    add: { intent: 'Add a tool in Barn.', as: 'enter', data: { name: 'Awl' }, expect: FINISHED },
  };
  await createProject(site.url, { goals }).walk();

  expect(site.requests.find(({ path }) => path === '/w/a').body).toBe('name=Awl&parent_tool=&identifier+*=');
});

test.each(['/', '/#porch'])('what a guess could not save does not leave with a later step, from %s', async (start) => {
  const script = `<script>let unsaved = false; const save = () => fetch(unsaved ? '/w/a' : '/w/b', { method: 'POST' })</script>`;
  const menu =
    '<button aria-expanded="false" onclick="unsaved = true; save().catch(() => {}); bell.hidden = false">Menu</button>';
  const { site } = await scouting(
    { '/': `${script}${menu}<button id="bell" hidden onclick="save()">Ring</button>` },
    { intent: 'Ring.', start },
  );

  expect(site.writes()).toEqual([]);
});

test('when a target is covered, it closes nothing but the cover', async () => {
  const cover = '<div style="position:fixed;top:0;left:0;right:0;height:4em;background:#fff">Notice</div>';
  const { site } = await scouting(
    { '/': `<a href="/tools">Tools</a>${cover}<p style="margin:6em">${form('/w/a', '', 'Close')}` },
    { intent: 'View the tools.' },
  );

  expect(site.writes()).toEqual([]);
});

test('it ticks the named row before it deletes', async () => {
  const { site, goal } = await scouting(BULK, { intent: 'Delete the kiln South.', grants: ['delete'] });

  expect(told(goal)).toBe('passed');
  expect(site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body)).toEqual(['South=on']);
});

test.each([
  ['Back soon', 'Tried, and saw no proof of: Add a tool.'],
  ['<li>Awl</li>', 'Did: Add a tool.'],
])('after the answer "%s", it reports "%s"', async (answer, account) => {
  const { goal } = await scouting({ ...TOOLS, '/w/a': answer }, { intent: 'Add a tool.', data: { name: 'Awl' } });

  expect([goal.outcome, goal.account]).toEqual(['inconclusive', account]);
});

const WORKER = `<script>navigator.serviceWorker.register('/worker.js').catch(() => {})</script>`;
const lateApp = (button) =>
  `${WORKER}<p id="view">Loading…</p><script>let ticks = 0; setInterval(() => ++ticks === 30 && (view.innerHTML = \`<button onclick="${showing('Finished')}">${button}</button>\`), 100)</script>`;

test('it waits out a loading screen', async () => {
  const { goal } = await scouting({ '/': lateApp('Ring') }, { intent: 'Ring.' });

  expect(told(goal)).toBe('passed');
});

test('when it finds no way in an app that loaded, the blocked service worker is not blamed', async () => {
  const { goal } = await scouting({ '/': lateApp('Mute') }, { intent: 'Ring.' });

  expect(told(goal)).toMatch(/^inconclusive stuck/);
});

test.each([
  [
    'a row that is no link',
    `<table><tr><td>Heron<tr><td>Plover</table><script>onclick = ({ target }) => target.textContent === 'Plover' && ${showing('Finished')}</script>`,
    'Open Plover.',
  ],
  [
    'an option that is only a tile',
    `<h1>Theme</h1><div style="cursor:pointer" onclick="${showing('Wrong')}">Dawn</div><div style="cursor:pointer" onclick="${showing('Finished')}">Dusk</div>`,
    'Change the theme to Dusk.',
  ],
  [
    'two things for one verb',
    `<ul>${['Oak', 'Elm', 'Yew'].map((name) => `<li>${name} <button onclick="seen += '${name}'; this.after('wet'); seen === 'OakYew' && ${showing('Finished')}">Water</button>`).join('')}</ul><script>seen = ''</script>`,
    'Water Oak and Yew.',
  ],
  [
    'a dialog that is not marked as modal',
    `<button>Ring</button><div role="dialog" style="position:fixed;inset:0;background:#fff"><button onclick="this.parentNode.remove(); ${showing('Finished')}">Ring</button></div>`,
    'Ring.',
  ],
])('it manages %s', async (_name, html, intent) => {
  const { goal } = await scouting({ '/': html }, { intent });

  expect(told(goal), goal.steps.map(({ summary }) => summary).join('; ')).toBe('passed');
});

test('--debug shows the three best moves, with their features', async () => {
  const links = ['Tools', 'About', 'Help', 'Press'].map((name) => `<a href="/${name}">${name}</a>`).join(' ');
  const site = await startSite({ '/': links, '/Tools': 'Finished' });
  const project = createProject(site.url, { goals: { goal: { intent: 'View the tools.', expect: FINISHED } } });
  const { stderr } = await project.cli(['walk', '--debug']);

  const choices = stderr.split('\n').filter((line) => line.includes('"type":"choice"'));
  expect(choices.map((line) => JSON.parse(line).message)).toEqual([
    expect.stringMatching(/^Move 1: click Tools, score [\d.]+ \(noun 1, address 1\)$/),
    expect.stringMatching(/^Move 2: click About/),
    expect.stringMatching(/^Move 3: click Help/),
  ]);
});
