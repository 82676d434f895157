// What leaves the page: downloads, the clipboard, and the replies to its requests.

import { expect, test } from 'vitest';
import { buttonPage, causesOf, walkPages, walkSite } from '../fixtures/one-goal.ts';
import { everythingIn, told } from '../fixtures/project.ts';

const CSV = 'name,budget\r\nApollo,300\r\nZoë,5 €\r\n';
const attachment = (name, body) => (_request, response) =>
  response.writeHead(200, { 'content-disposition': `attachment; filename=${name}` }).end(body);

test('a download is read in the encodings that real files have, and nothing else of it is kept', async () => {
  const files = {
    'bom.csv': `\ufeff${CSV}`,
    'excel.csv': Buffer.from(`\ufeff${CSV}`, 'utf16le'),
    'legacy.csv': Buffer.from(CSV.replace('€', '\x80'), 'latin1'),
    'quoted.csv': '"name","budget"\n"Apollo","300"\n"Zoë","5 €"\n',
    'wrong.csv': 'name,budget\nApollo,3000\nkey,correct-horse-battery\n',
    'book.xlsx': Buffer.from('PK\x03\x04\0\0\0\0'),
  };
  const all = ['name,budget\nApollo,300', 'Zoë,5 €'];
  const cases = [
    ...['bom', 'excel', 'legacy', 'quoted'].map((name) => [
      { download: { name: `${name}.*`, contains: all } },
      true,
      'has it',
    ]),
    [{ download: { contains: 'Made,1' } }, true, 'made.csv'],
    [{ download: { name: 'wrong.csv', contains: 'Apollo,300' } }, false, 'has "Apollo,3000"'],
    [{ download: { name: 'wrong.csv', contains: 'key,other' } }, false, 'has "key,", and then something other'],
    [{ not: { download: { name: 'wrong.csv', contains: 'Zoë' } } }, true, '3 lines'],
    [{ not: { download: { name: 'absent.csv', contains: 'Zoë' } } }, false, 'wrong.csv'],
    [{ not: { download: { name: '*.xlsx', contains: 'Zoë' } } }, false, 'not a text file'],
  ];
  const blob = `<a download=made.csv onclick="this.href = URL.createObjectURL(new Blob(['Made,1']))" href=#>made.csv</a>`;
  const { goal, dir } = await walkSite(
    {
      '/':
        blob +
        Object.keys(files)
          .map((name) => `<p><a href=/${name}>${name}</a>`)
          .join(''),
      ...Object.fromEntries(Object.entries(files).map(([name, body]) => [`/${name}`, attachment(name, body)])),
    },
    {
      trail: ['made.csv', ...Object.keys(files)].map((name) => ({ click: name })),
      expect: cases.map(([oracle]) => (oracle.not ? oracle : { ...oracle, timeout: 1 })),
    },
  );
  expect(goal.claims.map(({ holds, observed }) => [holds, observed])).toEqual(
    cases.map(([, holds, observed]) => [holds, expect.stringContaining(observed)]),
  );
  expect(everythingIn(dir)).not.toContain('horse');
});

test('a download with no end is stopped at the limit', async () => {
  const chunk = Buffer.alloc(1 << 20, 'Apollo,300\n');
  const endless = (_request, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment; filename=all.csv' });
    const timer = setInterval(() => response.writableNeedDrain || response.write(chunk), 20);
    response.on('close', () => clearInterval(timer));
  };
  const { goal } = await walkSite(
    { '/': '<a href=/all>Go</a>', '/all': endless },
    { trail: [{ click: 'Go' }], expect: [{ download: { contains: 'Apollo,300' }, timeout: 4 }] },
  );
  expect(told(goal)).toMatch(/oracle_unclear: .*all.csv is over 16 MiB/);
});

test('the clipboard holds what this goal copied, by any means', async () => {
  const link = "location.origin + '/projects/7'";
  const copied = { expect: [{ clipboard: '*/projects/*', timeout: 1 }] };
  const old = `const field = document.body.appendChild(document.createElement('textarea')); field.value = ${link}; field.select(); document.execCommand('copy'); field.remove()`;
  const result = await walkPages({
    text: { page: buttonPage(`await navigator.clipboard.writeText(${link})`), ...copied },
    // It runs straight after a goal that has copied.
    pasted: {
      page: `<input aria-label=Link onkeyup="out.textContent = 'Pasted ' + value.length"><p id=out></p>`,
      trail: [{ click: 'Link' }, { press: 'Control+v' }],
      expect: [{ text: 'Pasted 0', timeout: 1 }],
    },
    nothing: { page: buttonPage(), expect: [{ clipboard: '*', timeout: 0.3 }] },
    own: {
      page: `<input aria-label=Link value=abc onkeyup="out.textContent = 'Pasted ' + value"><p id=out></p>`,
      trail: [{ click: 'Link' }, ...['a', 'c', 'v', 'v'].map((key) => ({ press: `Control+${key}` }))],
      expect: [{ text: 'Pasted abcabc', timeout: 1 }],
    },
    item: {
      page: buttonPage(
        `await navigator.clipboard.write([new ClipboardItem({ 'text/plain': new Blob([${link}], { type: 'text/plain' }) })])`,
      ),
      ...copied,
    },
    old: { page: buttonPage(old), ...copied },
    handler: {
      page: buttonPage(
        `document.oncopy = (event) => { event.clipboardData.setData('text/plain', ${link}); event.preventDefault() }; document.execCommand('copy')`,
      ),
      ...copied,
    },
    keys: {
      page: '<input aria-label=Link value=/projects/7>',
      trail: [{ click: 'Link' }, { press: 'Control+a' }, { press: 'Control+c' }],
      ...copied,
    },
    replaced: {
      page: buttonPage(
        `await navigator.clipboard.writeText(${link}); setTimeout(() => navigator.clipboard.writeText('undefined'), 2000)`,
      ),
      ...copied,
    },
    key: { page: buttonPage("await navigator.clipboard.writeText('Your key is x7#kP2q')"), ...copied },
  });
  expect(causesOf(result)).toEqual({
    ...{
      text: 'passed',
      pasted: 'passed',
      own: 'passed',
      item: 'passed',
      old: 'passed',
      handler: 'passed',
      keys: 'passed',
    },
    ...{ nothing: 'oracle_false', replaced: 'oracle_false', key: 'oracle_false' },
  });
  expect(['nothing', 'replaced', 'key'].map((id) => result.goals[id].claims[0].observed)).toEqual([
    'nothing was copied',
    '"undefined"',
    '"Your key is [redacted]"',
  ]);
  expect(everythingIn(result.dir)).not.toContain('kP2q');
});

test('a response is read for a GET too, and one that was not read proves nothing', async () => {
  const asks = (path, saved) => ({ request: { path, response: { data: { saved } } } });
  const cases = [
    [asks('/read', true), true],
    [asks('/read', false), false],
    [{ not: asks('/read', true) }, false],
    [asks('/write', true), true],
    [{ not: asks('/write', false) }, true],
    [{ not: asks('/huge', true) }, false],
  ];
  const reply = { data: { saved: true }, address: 'Never stored' };
  const { goal, dir } = await walkSite(
    {
      '/': buttonPage(
        "await Promise.all([fetch('/read'), fetch('/huge'), fetch('/write', { method: 'POST' })].map(async (sent) => (await sent).text()))",
        '<a href=/next>Next</a>',
      ),
      ...{
        '/read': reply,
        '/write': reply,
        '/huge': { ...reply, more: 'x'.repeat(2 << 20) },
        '/next': '<h1>Next</h1>',
      },
    },
    { trail: [{ click: 'Go' }, { click: 'Next' }], expect: cases.map(([oracle]) => ({ ...oracle, timeout: 0 })) },
  );
  expect(goal.claims.map(({ holds }) => holds)).toEqual(cases.map(([, holds]) => holds));
  expect(goal.claims.at(-1).observed).toContain('the reply was not read');
  expect(everythingIn(dir)).not.toContain('Never stored');
});
