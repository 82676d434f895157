import { expect, test } from 'vitest';
import { PRELUDE, passes, walkPage } from '../../fixtures/pages.ts';
import { everythingIn, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const CONTROLS = `<style>.tip { display: none } .menu:hover .tip { display: inline }</style>
  <label>Name <input onkeydown="event.key === 'Enter' && say('entered ' + value)"></label>
  <label>Size <select onchange="say('chose ' + value)"><option>S<option>L</select></label>
  <div role="combobox" aria-label="Colour" onclick="nextElementSibling.hidden = false">None</div>
  <div hidden role="listbox"><div role="option" onclick="parentNode.hidden = true; parentNode.previousElementSibling.textContent = 'Red'; say('chose Red')">Red</div></div>
  <label><input type="checkbox" onchange="say('checked')">Gift</label><label><input type="checkbox" checked onchange="say('unchecked')">News</label>
  <div class="menu">Menu <button class="tip" onclick="say('hovered')">Tip</button></div>
  <div ondblclick="say('doubled')">Twice</div>
  <div draggable="true">Card</div><div style="height:40px" ondragover="event.preventDefault()" ondrop="say('dropped')">Lane</div>
  <label>Photo <input type="file" hidden onchange="say('got ' + files[0].name)"></label>
  <button onclick="const input = document.createElement('input'); input.type = 'file'; input.onchange = () => say('chooser'); input.click()">Browse</button>
  <div role="log" aria-label="Terms" style="height:40px;overflow:auto" onscroll="scrollTop > 300 && say('scrolled')"><div style="height:400px">Long</div></div>
  <button onclick="setTimeout(() => { nextElementSibling.hidden = false }, 600)">Start</button><span hidden>Ready</span>
  <div style="height:900px"></div><button onclick="say('answered ' + confirm('Sure?'))">Ask</button>`;

const EVERY_ACTION = [
  ...[
    { fill: { Name: 'Ada' } },
    { press: 'Enter' },
    { select: { Size: 'L', Colour: 'Red' } },
    { check: 'Gift' },
    { uncheck: 'News' },
  ],
  ...[{ hover: 'Menu' }, { click: 'Tip' }, { doubleClick: 'Twice' }, { drag: { from: 'Card', to: 'Lane' } }],
  ...[{ upload: { Photo: '{{file}}', Browse: '{{file}}' } }, { scroll: { direction: 'bottom', within: 'Terms' } }],
  ...[{ click: 'Start' }, { waitFor: 'Ready' }, { click: 'Ask' }, { dialog: 'accept' }],
];
const EFFECTS = [
  'entered Ada',
  'chose L',
  'chose Red',
  'checked',
  'unchecked',
  'hovered',
  'doubled',
  'dropped',
  'got a.txt',
  'chooser',
  'scrolled',
  'answered true',
];
const frame = (url) =>
  `<div style="height:800px"></div><iframe src="${url}" style="width:600px;height:400px;border:9px solid"></iframe>`;

/** Another name for loopback is another site, so its frames run in another process. */
async function otherSite(routes) {
  const host = `localhost:${(await startSite(routes)).port}`;
  return { host, url: `http://${host}`, environment: (site) => ({ allowedHosts: [site.host, host] }) };
}

test.each([
  ['a frame', () => frame('/inner')],
  ['a cross-site frame', (other) => frame(`${other}/inner`)],
  ['a frame in a cross-site frame', (other) => frame(`${other}/outer`)],
  [
    'nested shadow roots',
    () =>
      `<div><template shadowrootmode="open"><div><template shadowrootmode="open">${CONTROLS}</template></div></template></div>`,
  ],
  [
    'a modal dialog',
    () => `<label>Name <input></label><dialog>${CONTROLS}</dialog><script>$('dialog').showModal()</script>`,
  ],
  ['a popup', () => `<button onclick="window.open('/inner')">Open</button>`, [{ click: 'Open' }]],
])('every action works in %s', async (_place, page, first = []) => {
  const inner = { '/inner': PRELUDE + CONTROLS };
  const { url, environment } = await otherSite({ ...inner, '/outer': frame('/inner') });
  await passes(
    page(url),
    [...first, ...EVERY_ACTION],
    EFFECTS.map((text) => ({ text })),
    {
      routes: inner,
      environment,
      data: { file: { file: 'a.txt' } },
      files: { 'a.txt': 'a' },
    },
  );
});

test('card fields in a late, presentational frame of a second host are typed into, hidden and guarded', async () => {
  const { url, host, environment } = await otherSite({
    '/card': `${PRELUDE}<form onsubmit="say('Charged ' + $('input').value.length); return false"><label>Card number
      <input autocomplete="cc-number" oninput="value = value.replace(/\\D/g, '').replace(/(.{4})(?=.)/g, '$1 ')"></label></form>`,
  });
  const html = `<h1>Checkout</h1><script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', '<iframe role="presentation" src="${url}/card"></iframe>'), 1200)</script>`;
  const trail = [{ fill: { 'Card number': '{{card}}' } }, { press: 'Enter' }];
  const goal = {
    environment: (site) => ({ ...environment(site), sandboxPurchases: true }),
    data: { card: { secret: 'CARD', hosts: [host] } },
    env: { CARD: '4000056655665556' },
  };
  const { project } = await passes(html, trail, 'Charged 19', { ...goal, grants: ['purchase'] });
  expect(everythingIn(project.root)).not.toMatch(/4000 ?0566/);
  expect(told((await walkPage(html, trail, 'Charged', goal)).goal)).toMatch(/^blocked action_refused/);
});

test.each([
  ['closes as it loads', '<script>opener.postMessage({ say: "Hello" }, "*"); close()</script>', []],
  [
    'closes after a form and a redirect',
    '<form method="post" action="/done"><button>Allow</button></form>',
    [{ click: 'Allow' }],
  ],
  [
    'closes a second later',
    "<button onclick=\"setTimeout(() => { opener.postMessage({ say: 'Hello' }, '*'); window.close() }, 1000)\">Allow</button>",
    [{ click: 'Allow' }],
  ],
  ['stays open', "<button onclick=\"opener.postMessage({ say: 'Hello' }, '*')\">Allow</button>", [{ click: 'Allow' }]],
])('the walk returns from a cross-site popup that %s', async (_title, popup, steps) => {
  const { url, environment } = await otherSite({
    '/popup': popup,
    '/done': '<script>opener.postMessage({ say: "Hello" }, "*"); close()</script>',
  });
  await passes(
    `<button onclick="const popup = window.open(''); setTimeout(() => { popup.location = '${url}/popup' }, 200)">Sign in</button><button onclick="say('Went on')">Go on</button>`,
    [{ click: 'Sign in' }, ...steps, { click: 'Go on' }],
    [{ text: 'Hello' }, { text: 'Went on' }],
    { environment },
  );
});

test('back and reload follow the history, and back closes a new tab', () =>
  passes(
    `<a href="/next">Next</a> <a href="/next" target="_blank">Help</a><script>say('Load ' + (sessionStorage.n = Number(sessionStorage.n ?? 0) + 1))</script>`,
    [{ click: 'Next' }, 'back', { click: 'Help' }, { waitFor: 'Elsewhere' }, 'back', 'reload'],
    'Load 3',
    { routes: { '/next': '<h1>Elsewhere</h1>' } },
  ));

test.each([
  ['a link', '<a href="/export">Export</a>'],
  ['a new tab', '<a href="/export" target="_blank">Export</a>'],
  ['a form', '<form method="post" action="/export"><button>Export</button></form>'],
  [
    'a blob',
    `<button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['a'])), download: 'report-1.csv' }).click()">Export</button>`,
  ],
])('an export through %s is a download, and is sent once', async (_title, html) => {
  const attachment = (_request, response) =>
    response.writeHead(200, { 'content-disposition': 'attachment; filename="report-1.csv"' }).end('a,b');
  const { site } = await passes(html, [{ click: 'Export' }], [{ download: 'report-*.csv' }], {
    routes: { '/export': attachment },
  });
  expect(site.requests.filter(({ path }) => path === '/export').length).toBeLessThan(2);
});
