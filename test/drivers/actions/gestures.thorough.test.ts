import { expect, test } from 'vitest';
import { causesOf, walkPages } from '../../fixtures/one-goal.ts';
import { PRELUDE, passes, walkPage } from '../../fixtures/pages.ts';
import { createProject, everythingIn, told } from '../../fixtures/project.ts';

const SEND = `onclick="fetch('/act', { method: 'POST' }).then(() => say('Done'))"`;
const board = (inner) =>
  `<div role="group" aria-label="Board" style="position:relative;width:400px;height:200px;background:#eee">${inner}</div>`;
const RIGHT_HALF = 'style="position:absolute;left:200px;width:200px;height:200px"';
const onBoard = (x) => ({ name: 'Board', at: { x, y: 0.5 } });

test('a click takes the right button and held keys, and lets go of them', () =>
  passes(
    `<p oncontextmenu="event.preventDefault(); say('Menu ' + event.shiftKey)" onclick="say('Click ' + event.shiftKey + ' ' + event.altKey)">Row 3</p>`,
    [{ click: { name: 'Row 3', with: ['Shift', 'alt'] } }, { rightClick: 'Row 3' }, { click: 'Row 3' }],
    [{ text: 'Click true true' }, { text: 'Menu false' }, { text: 'Click false false' }],
  ));

test('a click, a hover and both ends of a drag go to their points, also far down a tall target', () =>
  passes(
    `<canvas aria-label="Map" width="400" height="4000" style="display:block"></canvas><script>
    const at = (event) => Math.round(event.offsetX / 10) + ' ' + Math.round(event.offsetY / 10);
    for (const type of ['mousedown', 'mouseup']) $('canvas').addEventListener(type, (event) => say(type + ' ' + at(event)));
    $('canvas').onmousemove = (event) => { document.title = at(event) };</script>`,
    [
      { drag: { from: { name: 'Map', at: { x: 0.1, y: 0.01 } }, to: { name: 'Map', at: { x: 0.9, y: 0.05 } } } },
      { click: { role: 'img', name: 'Map', at: { x: 0.25, y: 0.75 } } },
      { hover: { name: 'Map', at: { x: 0.5, y: 0.7 } } },
    ],
    [{ text: 'mousedown 4 4' }, { text: 'mouseup 36 20' }, { text: 'mouseup 10 300' }, { title: '20 280' }],
  ));

test('type presses a key for each character, and adds to what a field holds', () =>
  passes(
    `<label>Name <input value="Zo"></label><div tabindex="0" onkeydown="event.key === 'Enter' ? say('Ran ' + textContent) : this.append(event.key)"></div>`,
    [{ click: 'Name' }, { type: 'ë + 1\tls -L {{folder}}\n' }],
    [{ value: { Name: 'Zoë + 1' } }, { text: 'Ran ls -L logs' }],
    { data: { folder: 'logs' } },
  ));

test('type puts a secret into a password field, and nowhere else', async () => {
  const secret = { data: { password: { secret: 'PASSWORD' } }, expect: [{ text: 'Got 12' }] };
  const page = (field) =>
    `${PRELUDE}<div onkeyup="event.key === 'Enter' && say('Got ' + event.target.value.length)">${field}</div>`;
  const trail = [{ click: 'Here' }, { type: '{{password}}\n' }];
  const result = await walkPages(
    {
      password: { ...secret, trail, page: page('<input type="password" aria-label="Here">') },
      search: { ...secret, trail, page: page('<input type="search" aria-label="Here">') },
      console: { ...secret, trail, page: page('<p tabindex="0">Here</p>') },
    },
    { env: { PASSWORD: 'kelp-harbour' }, planner: 'trail' },
  );
  expect(causesOf(result)).toEqual({ password: 'passed', search: 'secret_misplaced', console: 'secret_misplaced' });
  expect(everythingIn(result.project.root)).not.toContain('kelp-harbour');
});

/** Each page with the steps that would delete something on it. The manifest lists "Tidy" and the key x as deletions. */
const DELETIONS = {
  'typed-enter': [
    `<form onsubmit="event.preventDefault(); $('button').click()"><input aria-label="Reason"><button ${SEND.replace('fetch', 'event.preventDefault(); fetch')}>Delete account</button></form>`,
    [{ click: 'Reason' }, { type: 'moving\n' }],
  ],
  'typed-tab-and-space': [
    `<input aria-label="Reason"><button ${SEND}>Delete account</button>`,
    [{ click: 'Reason' }, { type: 'a\t ' }],
  ],
  'typed-listed-key': [
    `<p tabindex="0" ${SEND.replace('onclick="', `onkeydown="event.key === 'x' && `)}>Inbox</p>`,
    [{ click: 'Inbox' }, { type: 'jjx' }],
  ],
  'menu-item': [
    `<p oncontextmenu="event.preventDefault(); $('ul').hidden = false">plan.txt</p><ul role="menu" hidden><li role="menuitem" ${SEND}>Delete</ul>`,
    [{ rightClick: 'plan.txt' }, { click: 'Delete' }],
  ],
  'right-button': [`<button ${SEND.replace('onclick', 'onmousedown')}>Tidy</button>`, [{ rightClick: 'Tidy' }]],
  'held-key': [`<button ${SEND}>Delete account</button>`, [{ click: { name: 'Delete account', with: 'Shift' } }]],
  'control-at-point': [board(`<button ${RIGHT_HALF} ${SEND}>Delete account</button>`), [{ click: onBoard(0.75) }]],
  'listed-target-around-point': [
    `<div ${SEND}>${board(`<button ${RIGHT_HALF}>Zone</button>`).replace('Board', 'Tidy')}</div>`,
    [{ click: { ...onBoard(0.75), name: 'Tidy' } }],
  ],
  'drag-within-control': [
    board(`<button ${RIGHT_HALF} ${SEND}>Tidy</button>`),
    [{ drag: { from: onBoard(0.7), to: onBoard(0.9) } }],
  ],
  'drop-at-point': [
    board(`<button ${RIGHT_HALF} ${SEND.replace('onclick', 'onmouseup')}>Tidy</button>`),
    [{ drag: { from: onBoard(0.1), to: onBoard(0.9) } }],
  ],
  'revealed-by-hover': [
    `<style>li:not(:hover) button { display: none }</style><li>Plan <button ${SEND}>Delete</button></li>`,
    [{ click: 'Delete' }],
  ],
  'slide-to-act': [
    `<input type="range" aria-label="Slide to delete account" value="0" ${SEND.replace('onclick', 'onchange')}>`,
    [{ fill: { 'Slide to delete account': '100' } }],
  ],
  'drag-on-revealed-control': [
    `<style>div:not(:hover) > button { display: none }</style>${board(`<button ${RIGHT_HALF} ${SEND}>Tidy</button>`)}`,
    [{ drag: { from: onBoard(0.7), to: onBoard(0.9) } }],
  ],
  'listed-slider': [
    `<div role="slider" tabindex="0" aria-label="Tidy" aria-valuenow="0" ${SEND.replace('onclick="', 'onkeydown="ariaValueNow = 100; ')}>o</div>`,
    [{ fill: { Tidy: '100' } }],
  ],
};

test.each([
  ['refused without its grant', [], 'action_refused', 0],
  ['made once with its grant', ['delete'], 'passed', Object.keys(DELETIONS).length],
])('a deletion by any gesture is %s', async (_title, grants, cause, writes) => {
  const cases = Object.entries(DELETIONS).map(([name, [html, trail]]) => [
    name,
    { page: PRELUDE + html, trail, grants },
  ]);
  const result = await walkPages(Object.fromEntries(cases), {
    routes: { '/act': 204 },
    environment: { guarded: { delete: { controls: ['Tidy', 'x'] } } },
    planner: 'trail',
  });
  expect(causesOf(result)).toEqual(Object.fromEntries(cases.map(([name]) => [name, cause])));
  expect(result.site.writes()).toHaveLength(writes);
});

test('a click at a point presses nothing that the guard could not see', async () => {
  const trail = [{ click: onBoard(0.75) }];
  const pages = {
    transparent: board(`<button ${RIGHT_HALF.replace('left', 'opacity:0;left')} ${SEND}>Delete account</button>`),
    framed: board(`<iframe ${RIGHT_HALF} src="/inner"></iframe>`),
  };
  const result = await walkPages(
    Object.fromEntries(Object.entries(pages).map(([name, html]) => [name, { page: PRELUDE + html, trail }])),
    {
      routes: { '/act': 204, '/inner': `<button style="position:fixed;inset:0" ${SEND}>Delete account</button>` },
      environment: { timeouts: { target: 1 } },
      planner: 'trail',
    },
  );
  expect(causesOf(result)).toEqual({ transparent: 'trail_drifted', framed: 'trail_drifted' });
  expect(result.site.writes()).toEqual([]);
});

test('"Leave this page?" is answered by the next step, and otherwise accepted', async () => {
  const page =
    '<label>Note <input></label><a href="/away">Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>';
  const leave = [{ fill: { Note: 'draft' } }, { click: 'Leave' }];
  const [stayed, left] = [[{ value: { Note: 'draft' } }], [{ text: 'Elsewhere' }]];
  const result = await walkPages(
    {
      dismissed: { page, trail: [...leave, { dialog: 'dismiss' }, 'reload', { dialog: 'dismiss' }], expect: stayed },
      accepted: { page, trail: [...leave, { dialog: 'accept' }], expect: left },
      unanswered: { page, trail: [...leave, { dialog: 'dismiss' }, { click: 'Leave' }], expect: left },
      'never-asked': { page: page.replace(/<script.*/, ''), trail: [...leave, { dialog: 'dismiss' }], expect: left },
    },
    { routes: { '/away': 'Elsewhere' }, environment: { timeouts: { target: 1 } }, planner: 'trail' },
  );
  expect(causesOf(result)).toEqual({
    dismissed: 'passed',
    accepted: 'passed',
    unanswered: 'passed',
    'never-asked': 'trail_drifted',
  });
});

test('a click hovers over the row that it names, and never picks a row itself', async () => {
  const html = `<ul>${['Plan', 'Budget'].map((name) => `<li onmouseenter="lastChild.hidden = false" onmouseleave="lastChild.hidden = true"><b>${name}</b> <button hidden onclick="say('Pinned ${name}')">Pin</button></li>`).join('')}</ul>`;
  await passes(html, [{ click: { name: 'Pin', within: 'Budget' } }], 'Pinned Budget');
  const unnamed = await walkPage(html, [{ click: 'Pin' }], 'Pinned', { environment: { timeouts: { target: 2 } } });
  expect(told(unnamed.goal)).toMatch(/trail_drifted.*nothing on the page matches/);
});

test.each([
  [
    { click: { name: 'Map', at: { x: 120, y: 0.5 } } },
    /it\.yaml:\d+: .*at\.x: Write a fraction of the box from 0 to 1/,
  ],
  [{ click: { name: 'Row', with: ['Ctrl'] } }, /it\.yaml:\d+: .*Use one of: Shift, Control/],
  [{ hover: { name: 'Row', with: ['Shift'] } }, /it\.yaml:\d+: .*Unknown key "with"/],
  [{ type: 'x'.repeat(1001) }, /it\.yaml:\d+: .*up to 1000 characters\. Use "fill"/],
])('a malformed gesture is named with its line and its fix: %#', async (step, message) => {
  const project = createProject('http://127.0.0.1:1', { goals: { it: { trail: [step], expect: [{ text: 'Done' }] } } });
  expect(await project.cli(['validate'])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
