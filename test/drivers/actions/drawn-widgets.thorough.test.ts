import { expect, test } from 'vitest';
import { causesOf, walkPages } from '../../fixtures/one-goal.ts';
import { PRELUDE } from '../../fixtures/pages.ts';

/** Walks each case, which is a page, its steps, the text or the oracle that must hold, and the cause if it must not pass. */
async function expectCauses(cases) {
  const entries = Object.entries(cases);
  const goals = entries.map(([name, [html, trail, says]]) => [
    name,
    { page: PRELUDE + html, trail, expect: [{ ...(typeof says === 'string' ? { text: says } : says), timeout: 1 }] },
  ]);
  const result = await walkPages(Object.fromEntries(goals), {
    environment: { timeouts: { target: 2 } },
    planner: 'trail',
  });
  expect(causesOf(result)).toEqual(
    Object.fromEntries(entries.map(([name, [, , , cause = 'passed']]) => [name, cause])),
  );
}

const SEND = { click: 'Send' };
const sender = (value) => `<button onclick="say('Sent ' + ${value} + '.')">Send</button>`;

const slider = (
  steps,
) => `<div style="width:300px"><div role="slider" tabindex="0" aria-label="Speed" aria-valuemin="-50" aria-valuemax="500" aria-valuenow="10"
  style="width:20px;height:20px" onkeydown="ariaValueNow = Math.min(500, Math.max(-50, +ariaValueNow + (${steps}[event.key] ?? 0)))"></div></div>
  ${sender("$('[role=slider]').ariaValueNow")}`;

test('a slider is moved by whichever keys it knows, and must arrive', () => {
  const setTo = (value) => [{ fill: { Speed: value } }, SEND];
  return expectCauses({
    paged: [slider('{ ArrowRight: 1, ArrowLeft: -1, PageUp: 50, PageDown: -50 }'), setTo('437'), 'Sent 437.'],
    backwards: [slider('{ ArrowRight: -2.5, ArrowLeft: 2.5 }'), setTo('-7.5'), 'Sent -7.5.'],
    read: [slider('{ ArrowUp: 10 }'), setTo('40'), { value: { Speed: '40' } }],
    upright: [slider('{ ArrowUp: 10, ArrowDown: -10 }'), setTo('40'), 'Sent 40.'],
    'between-steps': [slider('{ ArrowRight: 10, ArrowLeft: -10 }'), setTo('44'), 'Sent', 'input_rejected'],
    'past-its-end': [slider('{ ArrowRight: 10, ArrowLeft: -10 }'), setTo('510'), 'Sent', 'input_rejected'],
    stuck: [slider('{}'), setTo('40'), 'Sent', 'input_rejected'],
  });
});

const editor = (draw) => `<div style="position:relative;height:80px;border:1px solid">
  <div style="overflow:hidden;width:3px;height:0"><textarea aria-label="Query" oninput="$('pre').textContent = ${draw}">old</textarea></div><pre>old</pre></div>
  ${sender("$('pre').textContent")}`;

test('a code editor must draw the text that it was given, and a trap for robots is no editor', () => {
  const trail = [{ fill: { Query: 'count(*) > 1' } }, SEND];
  return expectCauses({
    sound: [editor('value'), trail, 'Sent count(*) > 1.'],
    'no-value-to-read': [editor('value'), trail, { value: { Query: 'count(*) > 1' } }, 'oracle_unclear'],
    'closes-brackets': [editor("value += ')'"), trail, 'Sent', 'input_rejected'],
    'draws-nothing': [editor("'old'"), trail, 'Sent', 'input_rejected'],
    trap: [editor('value').replace('<pre>', '<input aria-label="Email"><pre>'), trail, 'Sent', 'trail_drifted'],
  });
});

const sections = (
  names,
  onInput = '',
) => `<p>Due</p><div>${names.map((name) => `<span role="spinbutton" contenteditable aria-label="${name}" oninput="${onInput}">--</span>`).join('.')}</div>
  ${sender("$('div').textContent")}`;

test('a date goes into its sections by their names, in any order and language', () => {
  const setTo = (value) => [{ fill: { Due: value } }, SEND];
  const german = ['Tag', 'Monat', 'Jahr'];
  return expectCauses({
    german: [sections(german), setTo('2031-03-04'), 'Sent 04.03.2031.'],
    'as-shown': [sections(german), setTo('4/3/2031'), 'Sent 04.03.2031.'],
    read: [sections(german), setTo('4.3.2031'), { value: { Due: '2031-03-04' } }],
    misread: [sections(german), setTo('4.3.2031'), { value: { Due: '2031-04-03' } }, 'oracle_false'],
    unnamed: [sections(['A', 'B']), setTo('7:45'), 'Sent 07.45.'],
    'no-such-day': [sections(german), setTo('30.02.2031'), 'Sent', 'input_rejected'],
    'changes-the-day': [
      sections(german, "$('span').textContent = '28'"),
      setTo('2031-03-04'),
      'Sent',
      'input_rejected',
    ],
  });
});

const towns = (
  names,
  onPick = "$('input').value = $('input').dataset.chosen = event.target.textContent; hidden = true",
) =>
  `<label>Town <input role="combobox" oninput="$('ul').hidden = false" onblur="value = dataset.chosen ?? ''"></label>
  <ul hidden onmousedown="event.preventDefault()" onclick="${onPick}">${names.map((name) => `<li role="option">${name}`).join('')}</ul>
  ${sender("$('input').value")}`;

test('a suggestion is chosen only if it alone holds the value, and typed text is no choice', () => {
  const choose = (value) => [{ select: { Town: value } }, SEND];
  return expectCauses({
    holds: [towns(['York (YO1)', 'Yarm (YO12)']), choose('YO1'), 'Sent York (YO1).'],
    'two-hold': [towns(['York (YO1)', 'Holgate (YO1)']), choose('YO1'), 'Sent', 'trail_drifted'],
    'longer-name': [towns(['New York', 'Leeds']), choose('York'), 'Sent', 'trail_drifted'],
    echo: [towns(['Add "York"']), choose('York'), 'Sent', 'trail_drifted'],
    'ignores-the-click': [towns(['York'], ''), choose('York'), 'Sent', 'input_rejected'],
    'takes-another': [
      towns(['Lot 1'], "$('input').value = 'Lot 15'; hidden = true"),
      choose('Lot 1'),
      'Sent',
      'input_rejected',
    ],
    'dropped-when-left': [towns(['Leeds']), [{ fill: { Town: 'York' } }, SEND], 'Sent', 'input_rejected'],
  });
});

test('a typed date is confirmed in its picker, and one that the picker refuses stops the walk', () => {
  const picker = `<label>Day <input oninput="$('div').hidden = false; ariaInvalid = value.endsWith('02')" onblur="$('div').hidden = true"></label>
    <div hidden onmousedown="event.preventDefault()"><table><tr><td>1</table><button onclick="if ($('input').ariaInvalid === 'false') window.day = $('input').value">OK</button></div>
    <label>Note <input></label>${sender('window.day')}`;
  return expectCauses({
    confirmed: [picker, [{ fill: { Day: '2031-03-04', Note: 'x' } }, SEND], 'Sent 2031-03-04.'],
    'by-the-trail': [picker, [{ fill: { Day: '2031-03-04' } }, { click: 'OK' }, SEND], 'Sent 2031-03-04.'],
    refused: [picker, [{ fill: { Day: '2031-03-02' } }, SEND], 'Sent', 'input_rejected'],
    'left-by-tab': [picker, [{ fill: { Day: '2031-03-02' } }, { press: 'Tab' }, SEND], 'Sent', 'input_rejected'],
  });
});

test('a number past its limit is rejected only if the field changes it', () => {
  const seats = (onBlur) =>
    `<label>Seats <input type="number" max="10" onblur="${onBlur}"></label>${sender("$('input').value")}`;
  const trail = [{ fill: { Seats: '50' } }, SEND];
  return expectCauses({
    kept: [seats(''), trail, 'Sent 50.'],
    clamped: [seats('value = Math.min(value, max)'), trail, 'Sent', 'input_rejected'],
  });
});

test('a field answers to its label without "(required)", and to no other shorter name', () => {
  const field = (label) => `<label>${label} <input oninput="say('Typed in ${label}.')"></label>`;
  const trail = [{ fill: { Phone: '1' } }];
  return expectCauses({
    required: [field('Phone (Required)'), trail, 'Typed in'],
    'exact-first': [field('Phone (optional)') + field('Phone'), trail, 'Typed in Phone.'],
    work: [field('Phone (work)'), trail, 'Typed in', 'trail_drifted'],
  });
});

const wheelList = (
  onWheel,
) => `<div id="view" style="height:120px;overflow:hidden"><div id="rows" style="height:1800px"></div></div><script>
  let first = 0;
  const draw = () => { rows.innerHTML = [0, 1, 2, 3].map((i) => '<div style="height:30px" onclick="say(\\'Opened \\' + textContent)">Lot ' + (first + i) + '</div>').join('') };
  view.addEventListener('wheel', (event) => { ${onWheel}; draw() });
  draw()</script>`;

const GRID = `<div role="grid" style="width:400px;height:120px;overflow:auto"><div style="position:relative;width:2000px;height:1200px"></div></div><script>
  const grid = $('[role=grid]');
  const from = (offset, size, count) => Array.from({ length: count }, (_, i) => Math.floor(offset / size) + i);
  const rows = {};
  (grid.onscroll = () => grid.firstChild.replaceChildren(...from(grid.scrollTop, 30, 5).filter((row) => row < 40).map((row) => {
    rows[row] ??= Object.assign(document.createElement('div'), { role: 'row', style: 'position:absolute;top:' + row * 30 + 'px' });
    rows[row].innerHTML = from(grid.scrollLeft, 200, 3).filter((column) => column < 10).map((column) => '<div role="gridcell" style="position:absolute;width:190px;left:' + column * 200 + 'px">'
      + (column === 0 ? 'Lot ' + row : column === 9 ? '<button onclick="say(\\'Opened Lot ' + row + '\\')">Open</button>' : 'idle') + '</div>').join('');
    return rows[row];
  })))()</script>`;

test('rows and columns that are not drawn yet are found, by the wheel or sideways', () =>
  expectCauses({
    wheel: [
      wheelList('first = Math.min(56, Math.max(0, first + Math.trunc(event.deltaY / 30)))'),
      [{ click: 'Lot 20' }],
      'Opened Lot 20',
    ],
    'dead-wheel': [wheelList(''), [{ click: 'Lot 20' }], 'Opened', 'trail_drifted'],
    'name-scrolls-away': [GRID, [{ click: { name: 'Open', within: 'Lot 22' } }], 'Opened Lot 22'],
  }));

const cells = (kept) => `<table role="grid"><tr><th scope="col">Name<th scope="col">Hours</tr>
  ${['Apollo', 'Gemini'].map((name) => `<tr><td role="gridcell">${name}<td role="gridcell" ondblclick="innerHTML = '<input>'; firstChild.focus()" onkeydown="if (event.key === 'Enter') say('${name} has ' + (textContent = ${kept}))">1</tr>`).join('')}</table>`;

test("a grid's cell is filled by its column and row, and read back", () => {
  const trail = [{ fill: { target: { name: 'Hours', within: 'Gemini' }, value: '35' } }];
  return expectCauses({
    sound: [cells('firstChild.value'), trail, 'Gemini has 35'],
    reverts: [cells('1'), trail, 'Gemini has', 'input_rejected'],
  });
});
