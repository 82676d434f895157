import { expect, test } from 'vitest';
import { walkPages } from '../fixtures/one-goal.ts';

/** Reads each case's oracles on its page. An oracle is listed with `true`, `false` or a part of what it should observe. */
async function read(cases, options) {
  const goals = Object.entries(cases).map(([name, { page, oracles, ...goal }]) => [
    name,
    { page, smoke: true, trail: undefined, expect: oracles.map(([oracle]) => ({ timeout: 0, ...oracle })), ...goal },
  ]);
  const result = await walkPages(Object.fromEntries(goals), options);
  for (const [name, { oracles }] of Object.entries(cases))
    for (const [index, [, wanted]] of oracles.entries()) {
      const { summary, holds, observed } = result.goals[name].claims[index];
      const says = `${name}: ${summary}: ${observed}`;
      expect.soft(holds, says).toBe(wanted === true);
      if (typeof wanted === 'string') expect.soft(observed, says).toContain(wanted);
    }
  return Object.fromEntries(result.handoff.goals.map(({ id, cause }) => [id, cause?.code ?? 'passed']));
}

/** A list of 300 rows that draws only those in view. Each has a budget of 1. */
const VIRTUAL = `<div role=grid><div role=row style="display:flex"><div role=columnheader style="width:200px">Name</div><div role=columnheader style="width:99px">Budget</div></div>
  <div id=pane style="height:200px;overflow:auto"><div id=list style="height:6000px;position:relative"></div></div></div><p>Total: 10</p>
  <script>(pane.onscroll = () => { const first = Math.floor(pane.scrollTop / 20);
    list.innerHTML = Array.from({ length: 10 }, (_, i) => first + i).map((n) => '<div role=row style="position:absolute;display:flex;top:' + n * 20 +
      'px"><div role=gridcell style="width:200px">Project ' + n + '</div><div role=gridcell style="width:99px">1</div></div>').join('') })()</script>`;

test('a pattern matches what a person reads, and a value in it stays text', async () => {
  const matches = (pattern, more) => ({ text: { matches: pattern }, ...more });
  await read({
    page: {
      page: `<p><b>12 </b> GB&nbsp;used</p><p hidden>7 TB used</p><p>Not saved at 10:30</p><p>1,024 files</p><p>Plan axb</p><p>Team c++ (EU)</p>
        <dl><dt>Total</dt><dd>$49.98</dd><dt>Tax</dt><dd>€3.00</dd></dl><p>It’s 5 – 7</p>`,
      data: { plan: 'a.b', team: 'c++ (EU)' },
      oracles: [
        [matches('\\d+ GB used'), true],
        [matches('^\\d+ GB used$'), true],
        [matches('^GB used'), false],
        [matches('\\d+ MB used'), false],
        [matches('\\d+ TB used'), false],
        [{ not: matches('\\d+ TB used') }, true],
        [matches('saved at \\d\\d:\\d\\d'), false],
        [matches('\\d{3} files'), 'longer number'],
        [{ not: matches('\\d{3} files') }, 'longer number'],
        [matches('[\\d,]+ files'), true],
        [matches('Plan {{plan}}'), false],
        [matches('Team {{team}}$'), true],
        [matches('Total \\$\\d+\\.\\d\\d'), true],
        [matches('\\$\\d+\\.\\d\\d', { within: 'Total' }), true],
        [matches('\\$\\d+\\.\\d\\d', { within: 'Tax' }), '€3.00'],
        [matches('Total.*€3.00'), 'several blocks'],
        [matches('Total.*49.98', { within: 'Total' }), true],
        [matches('It’s \\d \\- \\d'), true],
      ],
    },
  });
});

test('a pattern finds a toast that has gone, and one that backtracks ends the walk', async () => {
  const { goals } = await walkPages({
    toast: {
      page: `<button onclick="out.textContent = 'Order 17 placed'; setTimeout(() => out.textContent = '', 100)">Go</button><p id=out></p>`,
      expect: [{ text: { matches: 'Order \\d+ placed' } }],
    },
    endless: { page: `<button>Go</button><p>${'a'.repeat(60)}!</p>`, expect: [{ text: { matches: '(a+)+b' } }] },
  });
  expect(goals.toast.cause).toBe(null);
  expect(goals.endless.cause).toMatchObject({ code: 'invalid_setting', message: expect.stringContaining('/(a+)+b/') });
});

test('a count has bounds, and a list that is not all drawn has no upper one', async () => {
  const items = (bounds) => ({ count: { role: 'listitem', ...bounds } });
  const rows = (bounds) => ({ count: { role: 'row', ...bounds } });
  const causes = await read({
    plain: {
      page: '<ul><li>One<li>Two<li>Three<li hidden>Four</ul>',
      oracles: [
        [items({ atLeast: 3 }), true],
        [items({ atLeast: 4 }), '3'],
        [items({ atMost: 3 }), true],
        [items({ atMost: 2 }), '3'],
        [items({ atMost: 0 }), '3'],
        [items({ atLeast: 2, atMost: 5 }), true],
        [{ not: items({ atLeast: 4 }) }, true],
        [rows({ atMost: 2 }), true],
        [rows({ atLeast: 1 }), '0'],
        [items({ within: 'Archive', atMost: 2 }), 'Archive is not on the page'],
        [{ not: items({ within: 'Archive', atLeast: 1 }) }, 'Archive is not on the page'],
      ],
    },
    virtual: {
      page: VIRTUAL,
      oracles: [
        [rows({ atLeast: 5 }), true],
        [rows({ atMost: 20 }), 'scrolling draws others'],
        [rows({ atLeast: 100 }), 'scrolling draws others'],
        [{ order: ['Project 1', 'Project 2'] }, true],
        [{ order: ['Project 1', 'Project 40'] }, 'only the rows in view'],
        [{ sum: { column: 'Budget', equals: 'Total' } }, 'only some of its rows'],
      ],
    },
  });
  expect(causes).toEqual({ plain: 'oracle_false', virtual: 'oracle_unclear' });
});

test('an order is the one on screen, whatever the markup lists', async () => {
  const order = ['Apollo', 'Gemini', 'Mercury'];
  const list = (names, style = '', each = () => '') =>
    `<div style="${style}">${names.map((name, index) => `<div style="${each(index)}"><b>${name}</b> <i>a project</i></div>`).join('')}</div>`;
  const sorted = [
    [{ order }, true],
    [{ not: { order: order.toReversed() } }, true],
  ];
  const reversed = [
    [{ order }, 'Mercury, Gemini, Apollo'],
    [{ order: order.toReversed() }, true],
  ];
  await read({
    table: {
      page: `<p>Mercury was saved</p><table>${order.map((name) => `<tr><td>${name}<td>1`).join('')}</table>`,
      oracles: sorted,
    },
    reversed: { page: list(order, 'display:flex;flex-direction:column-reverse'), oracles: reversed },
    placed: {
      page: list(order, '', (index) => `position:absolute;transform:translateY(${60 - index * 30}px)`),
      oracles: reversed,
    },
    wrapped: { page: list(order, 'display:grid;grid-template-columns:1fr 1fr'), oracles: sorted },
    columns: { page: list(order, 'columns:2'), oracles: sorted },
    rtl: { page: list(order, 'direction:rtl;display:flex;gap:9px'), oracles: sorted },
    sentence: {
      page: '<p style="width:200px">We flew <b>Apollo</b> and <b>Gemini and, long before both of them,</b> Mercury</p>',
      oracles: sorted,
    },
    twice: {
      page: `<h2>Recent</h2>${list(order)}<h2>All</h2>${list(order.toReversed())}`,
      oracles: [
        [{ order }, 'name the list with "within"'],
        [{ order, within: 'Recent' }, true],
        [{ order, within: 'All' }, 'Mercury, Gemini, Apollo'],
        [{ order: ['Apollo', 'Juno'], within: 'All' }, 'Juno is not shown, only Apollo'],
        [{ not: { order: ['Apollo', 'Juno'] } }, 'Juno is not shown'],
        [{ not: { order, within: 'Archive' } }, 'Archive is not on the page'],
      ],
    },
  });
});

const SUM = { sum: { column: 'Budget', equals: 'Total' } };
const table = (figures, end = '', attributes = '') =>
  `<table ${attributes}><thead><tr><th>Name<th>Budget ▲<th>Year<tbody>${figures.map((figure) => `<tr><td>Project<td>${figure}<td>2031`).join('')}${end}</table>`;
const footer = (total, label = 'Total') => `<tfoot><tr><th>${label}<td>${total}<td>`;
const sums = (cases) =>
  Object.fromEntries(Object.entries(cases).map(([name, [page, wanted]]) => [name, { page, oracles: [[SUM, wanted]] }]));

test('a column that adds up holds, however the table is built', async () => {
  const cell = (text, left, role = 'gridcell') =>
    `<div role=${role} style="position:absolute;left:${left}px;width:90px">${text}</div>`;
  const row = (...cells) => `<div role=row style="position:relative;height:20px">${cells.join('')}</div>`;
  await read(
    sums({
      decimals: [table(['$0.10', '$0.20', '—', '<s>$9</s> ($0.05)'], footer('$0.25')), true],
      german: [`${table(['1.200 €', '300 €'], '', 'lang=de')}<dl><dt>Total<dd>1.500,00 €<dt>Tax<dd>3 €</dl>`, true],
      sentence: [`${table(['100', '<input aria-label=Budget value=200>'])}<p>Total: 300 (2 projects)</p>`, true],
      subtotal: [
        table(['100', '200'], '<tr><td>Subtotal<td>300<td><tr><td>Shipping<td>5<td><tr><td>Total<td>305<td>'),
        true,
      ],
      pinned: [
        `<div role=grid style="display:grid;grid-template-columns:1fr 1fr">${['Name', 'Budget', 'One', 3, 'Total', 3]
          .map(
            (text, at) =>
              `<div role=row aria-rowindex=${1 + (at >> 1)}><div role=${at < 2 ? 'columnheader' : 'gridcell'}>${text}</div></div>`,
          )
          .join('')}</div>`,
        true,
      ],
      spans: [
        '<table><tr><th>Team<th>Name<th>Budget<tr><td rowspan=2>A<td>One 7<td>1<tr><td>Two 8<td>2<tr><td colspan=2>Total<td>3</table>',
        true,
      ],
      grid: [
        `<div role=grid aria-rowcount=3>${row(cell('Name', 0, 'columnheader'), cell('Budget', 99, 'columnheader'))}${row(cell(1, 99), cell(70, 0))}${row(cell(80, 0), cell(2, 99))}</div><div><span>Total</span> <b>3</b></div>`,
        true,
      ],
    }),
  );
});

test('"within" picks one of two tables, and its own total', async () => {
  const team = (name, total) => `<section><h2>${name}</h2>${table(['1', '2'])}<p>Total: ${total}</p></section>`;
  const oracles = [
    [SUM, 'more than one column'],
    [{ ...SUM, within: 'Design' }, true],
    [{ ...SUM, within: 'Sales' }, 'the total is 4'],
    [{ sum: { column: 'Budget', equals: '3' }, within: 'Sales' }, true],
  ];
  await read({ teams: { page: team('Design', 3) + team('Sales', 4), oracles } });
});

test('a wrong total fails, and one that cannot be told is unclear', async () => {
  const causes = await read(
    sums({
      cent: [
        table(['$1,200.10', '$0.20'], footer('$1,200.31')),
        '$1,200.10 + $0.20 = 1200.30, and the total is $1,200.31',
      ],
      itself: [table(['0', '0'], '<tr><td>Total<td>300<td>'), '0 + 0 = 0, and the total is 300'],
      appended: [table(['100'], '<tr><td>Total<td>100<td><tr><td>Late<td>5<td>'), '100 + 5 = 105'],
      renamed: ['<table><tr><th>Name<th>Cost<tr><td>A<td>1</table><p>Total: 1</p>', 'only Name, Cost'],
      words: [table(['100', 'n/a'], footer('100')), '"n/a" cannot be read'],
      first: [
        `<table><tr><th>Name<th>Budget<tr><th>One<td>n/a<tr><th>Two<td>2</table><p>Total: 2</p>`,
        '"n/a" cannot be read',
      ],
      rounded: [table(['1.2k', '1.3k'], footer('2.5k')), '"1.2k" cannot be read'],
      currencies: [table(['$1', '€2'], footer('$3')), 'different units'],
      declared: [table(['1', '2'], footer('3'), 'aria-rowcount=50'), 'says that it has 50 rows'],
      paged: [`${table(['1', '2'], footer('3'))}<p>1–2 of 30</p>`, 'has more pages'],
      german: [`${table(['1', '2'], footer('9'))}<p>1–2 von 30</p>`, 'may have more pages'],
      arrow: [`${table(['1', '2'], footer('9'))}<button>»</button>`, 'may have more pages'],
      listed: [`${table(['1', '2'], footer('3'))}<ul><li title="Next Page"><button>›</button></ul>`, 'has more pages'],
      next: [`${table(['1', '2'], footer('30'))}<button>Next</button>`, 'may have more pages'],
      empty: [table([], footer('0')), 'has no figures'],
    }),
  );
  const failed = Object.keys(causes).filter((name) => causes[name] !== 'oracle_unclear');
  expect(failed.map((name) => [name, causes[name]])).toEqual(
    ['cent', 'itself', 'appended', 'renamed'].map((name) => [name, 'oracle_false']),
  );
});
