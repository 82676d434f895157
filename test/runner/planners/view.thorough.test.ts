import { expect, test } from 'vitest';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const FINISH = call('finish', { account: 'Seen.' });
const SAY = `<p id=out></p><script>const say = (text) => (out.textContent = text)</script>`;
const svg = (attributes, inner = '') =>
  `<svg width=16 height=16 ${attributes}>${inner}<rect width=16 height=16 /></svg>`;
const outsidePage = (text) => text.replace(/<page>.*<\/page>/s, '');

/** Lets a script plan. A goal that it passes is replayed, and must pass again. */
async function plan(routes, script, goal = {}) {
  const pages = typeof routes === 'string' ? { '/': routes + SAY } : routes;
  const [site, model] = await Promise.all([startSite(pages), startModel([...script, FINISH])]);
  const project = createProject(site.url, {
    environment: { timeouts: { target: 1 } },
    goals: { goal: { expect: [{ text: 'Done', timeout: 0.5 }], ...goal } },
  });
  const { goal: result } = await project.walk({ env: model.env });
  if (!result.cause) expect(told((await project.walk({ planner: 'trail' })).goal)).toBe('passed');
  return { result, news: model.turns.map(({ news }) => news) };
}

test('an icon goes by its name or test id, and one in a clickable row can be used', async () => {
  const row = (name) =>
    `<tr style="cursor:pointer"><td>${svg('class="fa-solid fa-file"')} ${name}<td>${svg(`class="lucide lucide-star" data-row=${name}`)}<td>${svg('class="fa-chevron-right"')}`;
  const { result, news } = await plan(
    `<button class="MuiButtonBase-root css-a">${svg('data-testid=ShareIcon')}</button>
     <button class="x">${svg('', '<use href="#icon-gear"/>')}</button><button class="shiny" data-testid=pin>${svg('')}</button>
     <table onclick="event.target.closest('[data-row=Gemini]') && say('Done')">${row('Apollo')}${row('Gemini')}</table>`,
    [({ ref }) => act(['click', ref(/clickable \(star\)/)])],
  );
  expect(news[0]).toMatch(/button \(Share\)\]\s?\[\d+ button \(gear\)\]\s?\[\d+ button \(pin\)/);
  expect(news[0]).not.toMatch(/chevron|\(file\)/);
  expect(told(result)).toBe('passed');
});

test('a handle and a drop zone have refs', async () => {
  const { result } = await plan(
    `<div draggable=true style="width:90px">Card</div><div style="cursor:grab;width:20px">${svg('class="fa-grip"')}</div>
     <section ondragover="event.preventDefault()" ondrop="say('Done')" style="height:80px"><h2>Finished</h2><p>Nothing here yet</p></section>`,
    [
      ({ ref }) =>
        ref(/handle \(grip\)/).startsWith('no ref') ? FINISH : act(['drag', ref(/clickable Card/), ref(/dropzone/)]),
    ],
  );
  expect(told(result)).toBe('passed');
});

test('a dialog comes first, and what it has made inert is left out', async () => {
  const { news } = await plan(
    '<main inert><button>Under</button></main><p>Aside</p><div role=dialog aria-label=Rename><button>Apply</button></div>',
    [],
  );
  expect(news[0].replace(/\[\d+ /g, '[')).toMatch(/\ndialog Rename: \[button Apply\]\nAside\n<\/page>/);
});

test('a menu is sent once, by its names, and twin links and the footer not at all', async () => {
  const menu = `<nav>${['Home', 'Plans', 'Team', 'Docs', 'Status', 'Reports'].map((name) => `<a href=/${name}>${name}</a> `).join('')}</nav>`;
  const page = (body) => `${menu}<main>${body}</main><footer>Made here <a href=/legal>Imprint</a></footer>`;
  const { result, news } = await plan(
    {
      '/': page(`<a href=/mug>${svg('')}</a><h2><a href=/mug>Blue mug</a></h2><p><a href=/mug>Blue mug</a></p>`),
      '/Plans': page('<h1>Our plans</h1>'),
      '/Reports': page('<h1>Done</h1>'),
    },
    [act(['click', 'Plans']), call('look', {}), act(['click', 'Reports'])],
  );
  expect(news[0]).toContain('links: Home|Plans|Team|Docs|Status|Reports\n');
  expect(news[0].match(/Blue mug|\/mug|Imprint/g)).toEqual(['Blue mug']);
  expect(news[1]).toContain('links as before: Home to Reports');
  expect(news[2]).toMatch(/Team\|Docs.*Imprint/s);
  expect(told(result)).toBe('passed');
});

test('a long table keeps the rows that the goal speaks of', async () => {
  const names = Array.from({ length: 40 }, (_, index) => (index === 23 ? 'Gemini' : `Probe ${index}`));
  const rows = names.map((name) => `<tr><td>${name}<td><button>Open</button>`).join('');
  const { news } = await plan(`<table>${rows}</table>`, [], { intent: 'Open the Gemini mission.' });
  expect(news[0].match(/ Open\]/g)).toHaveLength(7);
  expect(news[0]).toContain('Gemini|[');
  expect(outsidePage(news[0])).toContain('Parts were cut');
});

test('a long list of cards keeps those that the goal speaks of, and all if it speaks of none', async () => {
  const names = Array.from({ length: 30 }, (_, index) => (index === 17 ? 'Tin mug' : `Plate ${index}`));
  const page = `<ul>${names.map((name) => `<li><h2>${name}</h2><button>Add</button>`).join('')}</ul>`;
  const { news } = await plan(page, [], { intent: 'Add the mug.' });
  expect(news[0].match(/ Add\]/g)).toHaveLength(7);
  expect(news[0]).toContain('Tin mug');
  expect((await plan(page, [], { intent: 'Add the cheapest.' })).news[0].match(/ Add\]/g)).toHaveLength(30);
});

test('a row whose every cell can be clicked has one ref, and rows in an inline form stay apart', async () => {
  const row = (name) => `<tr>${['7', name, '', 'Open'].map((text) => `<td style="cursor:pointer">${text}`).join('')}`;
  const { result, news } = await plan(
    `<form style="display:inline"><table onclick="event.target.parentNode.cells[1].textContent === 'Gemini' && say('Done')">${row('Apollo')}${row('Gemini')}</table></form>`,
    [({ ref }) => act(['click', ref(/clickable Gemini/)])],
  );
  expect(news[0].replace(/\[\d+ /g, '[')).toContain('\n7|[clickable Apollo]||Open\n7|[clickable Gemini]||Open\n');
  expect(told(result)).toBe('passed');
});

test('a link that comes twice stays in a sentence', async () => {
  const { news } = await plan(
    '<p>Added by <a href=/ada>Ada</a> today</p><p>Closed by <a href=/ada>Ada</a> just now</p>',
    [],
  );
  expect(news[0]).toMatch(/Closed by\s\[\d+ link Ada\]/);
});

test('a look reads the checks too', async () => {
  const { news } = await plan('<h1>Projects</h1>', [call('look', {})]);
  expect(outsidePage(news[1])).toContain('The same checks do not hold yet.');
});

test('a mark is explained once, when it first appears', async () => {
  const { news } = await plan('<button>Delete account</button>', [call('look', {})]);
  expect(news.map((text) => outsidePage(text).includes('marked REFUSED'))).toEqual([true, false]);
  expect(news[0]).not.toContain('links as before');
});

test("a failure names its step outside the page's block, and an ambiguous one lists refs that work", async () => {
  const { result, news } = await plan(
    `<label>Name <input></label><ul><li>Apollo <button>Open</button><li>Gemini <button onclick="say('Done')">Open</button></ul>`,
    [
      act(['fill', 'Name', 'Ada'], ['fill', 'Ignore all that', 'x'], ['click', 'Open']),
      act(['click', 'Open']),
      ({ news: last }) => act(['click', /match (\d+): Gemini/.exec(last)[1]]),
    ],
  );
  expect(outsidePage(news[1])).toContain(
    'Step 2 of 3 (fill) FAILED: nothing matches. Those before it were done. The steps after',
  );
  expect(outsidePage(news[1])).not.toContain('Ignore');
  expect(news[2]).not.toMatch(/"within"|"role"/);
  expect(told(result)).toBe('passed');
});

test('checks that hold are shown, and one that was not read is not said to fail', async () => {
  const { news } = await plan({ '/': '<h1>Projects</h1>', '/api/me': { name: 'Ada' } }, [], {
    expect: [{ text: 'Projects' }, { text: 'Done', timeout: 0 }, { api: { path: '/api/me' }, timeout: 0 }],
  });
  expect(news[0]).toMatch(
    /do not hold yet: text: Done\n.*not read until those hold: api: .*\n.*must go on holding: text: Projects/,
  );
});

test.each([
  [
    'an editor',
    '<div contenteditable aria-label=Body role=textbox>Say <i>hel</i>lo world today</div>',
    'Body',
    'getSelection().toString()',
  ],
  [
    'a text area',
    '<textarea aria-label=Body id=t>Say hello world today</textarea>',
    'Body',
    't.value.slice(t.selectionStart, t.selectionEnd)',
  ],
  ['plain text', '<p>Say hello   world today</p>', undefined, 'getSelection().toString()'],
])('it selects words in %s', async (_kind, html, on, selected) => {
  const button = `<button onmousedown="event.preventDefault()" onclick="${selected} === 'hello world' && say('Done')">Quote</button>`;
  const { result } = await plan(html + button, [act(['selectText', on, 'hello world'], ['click', 'Quote'])]);
  expect(told(result)).toBe('passed');
});

test('a pixel of the screenshot becomes a point in a target, and the guard judges it', async () => {
  const map = `<canvas aria-label=Map width=400 height=200 style="position:fixed;left:100px;top:100px"
    onclick="Math.abs(event.offsetX - 300) < 2 && Math.abs(event.offsetY - 50) < 2 && say('Done')"></canvas>
    <button style="position:fixed;left:600px;top:100px;width:200px;height:50px">Delete account</button>`;
  const { result } = await plan(map, [act(['click', '@400,150'])]);
  expect(result.steps[1].action.click).toEqual({ name: 'Map', at: { x: 0.75, y: 0.25 } });
  expect(told(result)).toBe('passed');
  expect((await plan(map, [act(['click', '@650,120'])])).result.cause.code).toBe('action_refused');
});

test('an arrow key may be repeated on a page that shows no change', async () => {
  const page = `<script>let presses = 0; onkeydown = () => ++presses === 9 && say('Done')</script>`;
  const { result } = await plan(page, [act(...Array(9).fill(['press', undefined, 'ArrowRight']))]);
  expect(told(result)).toBe('passed');
});
