import { expect, test } from 'vitest';
import { passes, walkPage } from '../../fixtures/pages.ts';
import { told } from '../../fixtures/project.ts';
import { WIDGET_CASES } from './widget-cases.ts';

test.each(WIDGET_CASES.map(([first]) => first))('%s', (_title, check) => check());

test('native date and time inputs take a value as people write it, in the pinned locale', () =>
  passes(
    '<label>Day <input type="date"></label><label>Back <input type="date"></label><label>Time <input type="time"></label><label>At <input type="datetime-local"></label>',
    [{ fill: { Day: '2031-03-04', Back: '03/05/2031', Time: '2:30 PM', At: '2031-03-04 09:15' } }],
    [{ value: { Day: '2031-03-04', Back: '2031-03-05', Time: '14:30', At: '2031-03-04T09:15' } }],
  ));

test('an editor that accepts only real input events gets the whole text', () =>
  passes(
    `<div contenteditable aria-label="Note"><p>Old</p></div><script>let text = '';
    $('div').addEventListener('beforeinput', (e) => { e.preventDefault(); if (e.isTrusted) $('div').textContent = text += e.data ?? ''; })</script>`,
    [{ fill: { Note: 'Hello, "world"' } }],
    [{ value: { Note: 'Hello, "world"' } }],
  ));

test('a caption that is not tied to its control stands for it', () =>
  passes(
    `<div><b>First name</b><input name="a"><b>Last name</b><input name="b"></div>
    <ul><li><input type="checkbox" name="c"><span>Milk</span></li><li><input type="checkbox" name="d"><span>Eggs</span></li></ul>
    <button onclick="say([...document.querySelectorAll('input')].map((field) => field.type === 'text' ? field.value : field.checked).join(' '))">Show</button>`,
    [{ fill: { 'First name': 'Ada', 'Last name': 'King' } }, { check: 'Eggs' }, { click: 'Show' }],
    'Ada King false true',
  ));

test.each([
  [
    'a field that drops the decimal point',
    '<label>It <input oninput="value = value.replace(/\\D/g, \'\')"></label>',
    { fill: { It: '1.5' } },
  ],
  [
    'a checkbox that does not stay checked',
    '<label><input type="checkbox" onclick="return false">It</label>',
    { check: 'It' },
  ],
  [
    'an open list that ignores the click',
    '<div><div role="combobox" aria-label="It" onclick="$(\'ul\').hidden = false">Choose</div><ul hidden><li role="option">Germany</ul></div>',
    { select: { It: 'Germany' } },
  ],
])("%s is read back, and is not the app's failure", async (_title, html, step) => {
  expect(told((await walkPage(html, [step], 'Never')).goal)).toMatch(/^inconclusive input_rejected/);
});

test('upload gives a detached input a declared file, and no other', async () => {
  const html = `<div style="cursor:pointer" onclick="const input = Object.assign(document.createElement('input'), { type: 'file' });
    input.onchange = async () => say(input.files[0].name + ' ' + input.files[0].type + ' ' + await input.files[0].text()); input.click()">Attach</div>`;
  const goal = { data: { note: { file: 'note.txt' } }, files: { 'note.txt': 'hello', 'private.txt': 'no' } };
  await passes(html, [{ upload: { Attach: '{{note}}' } }], 'note.txt text/plain hello', goal);
  const refused = await walkPage(html, [{ upload: { Attach: 'private.txt' } }], 'private.txt', goal);
  expect(told(refused.goal)).toMatch(/^inconclusive .*is not a file of this goal/);
});

test('a CSS hover menu opens, two levels deep', () =>
  passes(
    `<style>li ul { display: none; position: absolute; left: 60px; top: 0 } li { position: relative; width: 60px } li:hover > ul { display: block }</style>
    <ul><li>Account<ul><li>More<ul><li><a href="#" onclick="say('Opened')">Settings</a></ul></ul></ul>`,
    [{ hover: 'Account' }, { hover: 'More' }, { click: 'Settings' }],
    'Opened',
  ));

test('an alert does not hang the walk, which follows a sign-in popup and returns', () =>
  passes(
    `<button onclick="alert('One moment'); window.open('/popup', 'auth', 'width=400,height=400')">Sign in</button><button onclick="say('Went on')">Go on</button>`,
    [{ click: 'Sign in' }, { fill: { User: 'ada' } }, { click: 'Allow' }, { click: 'Go on' }],
    [{ text: 'Hello ada' }, { text: 'Went on' }],
    {
      routes: {
        '/popup': `<label>User <input></label><button onclick="opener.postMessage({ say: 'Hello ' + document.querySelector('input').value }); window.close()">Allow</button>`,
      },
    },
  ));
