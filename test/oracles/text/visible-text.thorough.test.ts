import { expect, test } from 'vitest';
import { walkPages } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';
import { expectClaims, not, within } from './claims.ts';

const styled = (css) => (words) => `<p style="${css}">${words}</p>`;
const under = (css) => (words) =>
  `<div style="position:relative"><p>${words}</p><div style="position:absolute;inset:0;${css}"></div></div>`;
const inside = (outer, inner) => (words) => `<div style="${outer}"><div style="${inner}">${words}</div></div>`;
const closedRoot = (html, light = '') =>
  `<div>${light}</div><script>document.currentScript.previousSibling.attachShadow({ mode: 'closed' }).innerHTML = \`${html}\`</script>`;

const UNSEEN = [
  ...[
    'color:transparent',
    'color:#fff',
    'font-size:0',
    'scale:0',
    'transform:scaleY(0)',
    'filter:opacity(0)',
    'opacity:0.01',
  ].map(styled),
  ...[
    'clip-path:inset(0 100% 0 0)',
    'clip-path:circle(0)',
    'transform:rotateY(180deg);backface-visibility:hidden',
    'clip-path:polygon(0 0,0 0,0 0)',
    'text-decoration:line-through',
  ].map(styled),
  ...[
    'margin-left:-5000px;width:300px',
    'translate:0 -9000px',
    'text-indent:100%;white-space:nowrap;overflow:hidden',
  ].map(styled),
  inside('overflow:hidden;width:200px', 'transform:translateX(100%)'),
  inside('overflow:hidden;height:20px', 'margin-top:40px'),
  inside('overflow:auto', 'position:relative;left:-900px;width:200px'),
  inside('background:#123', 'color:#123'),
  ...['background:#eee', 'background:#eee;pointer-events:none', 'background:linear-gradient(red,blue)'].map(under),
  (words) =>
    `<div style="display:grid"><p style="grid-area:1/1">${words}</p><div style="grid-area:1/1;background:red;z-index:1"></div></div>`,
  (words) =>
    `<style>.veil::after{content:'';position:absolute;inset:0;background:#000}</style><div class=veil style="position:relative"><p>${words}</p></div>`,
  (words) => `<s><b>${words}</b></s>`,
  (words) => `<style>.tip::after{content:attr(data-tip);opacity:0}</style><p class=tip data-tip="${words}">Tip</p>`,
  (words) => closedRoot(`<p hidden>${words}</p>`),
];
const SEEN = [
  styled('color:transparent;background:linear-gradient(red,blue);background-clip:text'),
  ...[
    'color:transparent;-webkit-text-stroke:1px red',
    'pointer-events:none',
    'clip-path:inset(0 round 4px)',
    'display:contents',
  ].map(styled),
  ...[
    '',
    'background:#0008',
    'background:#000;opacity:0.4',
    'background:#eee;z-index:-1',
    'background:#000;visibility:hidden',
  ].map(under),
  inside('font-size:0', 'font-size:16px'),
  inside('overflow:auto;height:30px', 'margin-top:400px'),
  inside('overflow:auto;width:200px;direction:rtl', 'margin-right:700px;width:150px'),
  inside('overflow:hidden;height:20px;margin-bottom:40px', 'position:absolute;margin-top:30px'),
  inside('content-visibility:auto', ''),
  (words) =>
    `<div style="display:flex;flex-direction:column-reverse;overflow:auto;height:40px"><p>a<p>b<p>c<p>${words}</div>`,
  (words) => `<div style="height:40px;background:#000"></div><p style="color:#fff;margin-top:-30px">${words}</p>`,
  (words) => `<svg height=30><text y=20>${words}</text></svg>`,
  (words) =>
    `<style>@media screen{.css::before{content:attr(data-words)}}</style><p class=css data-words="${words}"></p>`,
  (words) => `<p><input type=submit value="${words}"></p>`,
  (words) => closedRoot(`<p>${words}</p>`),
  (words) => closedRoot('<p><slot></slot></p>', words),
  (words) => `<iframe height=50 srcdoc="<p>${words}</p>"></iframe>`,
];
const phrases = (ways, word) => ways.map((_, index) => `${word} ${index}`);
const draw = (ways, word) => ways.map((way, index) => way(`${word} ${index}`)).join('');

test('text is what a person can read, in view and further down, and also under "not"', async () => {
  const [unseen, seen] = [phrases(UNSEEN, 'Unseen'), phrases(SEEN, 'Seen')];
  const pageOf = (top) => ({
    page: top + draw(UNSEEN, 'Unseen') + draw(SEEN, 'Seen'),
    holds: [...seen, ...unseen.map(not)],
    fails: [...unseen, ...seen.map(not)],
  });
  const layer = (css) => `<div style="position:fixed;inset:0;${css}"></div>`;
  const both = '<p>Near</p><p style="margin-top:3000px">Far</p>';
  await expectClaims({
    near: { ...pageOf(''), browser: { viewport: { width: 1000, height: 3000 } } },
    far: pageOf('<div style="height:2000px"></div>'),
    crashed: { page: both + closedRoot(layer('background:#fff')), fails: ['Near', 'Far', { visible: 'Near' }] },
    dimmed: {
      page: `${both}<dialog id=box>Asked</dialog><script>box.showModal()</script>`,
      holds: ['Near', 'Far', 'Asked'],
    },
    banner: {
      page: '<p style="margin:680px 0 900px">Behind</p><div style="position:fixed;inset:auto 0 0;height:500px;background:#eee"></div>',
      holds: ['Behind'],
    },
  });
});

test('words are parted as they are drawn, and a match must be what the page says', async () => {
  const flex = (css, ...parts) =>
    `<div style="display:flex;${css}">${parts.map((part) => `<span>${part}</span>`).join('')}</div>`;
  await expectClaims({
    words: {
      page: `<p><a href=/>More</a><i style="margin-left:20px">Pump fault</i></p>${flex('', '$', '12', '.50')}${flex('gap:4px', 'Not', 'sent')}
        ${flex('gap:40px', 'No', 'Archived')}<p>Use <code style="padding:5px">npm</code>.</p><p>Hi &#8296;Ada&#8297;! Wait… 9&ndash;5</p>
        <p>It could not be <b>stored</b></p><p>Order No 77</p><p style="white-space:pre-line">Ready or not\nPacked</p><p>No errors</p>
        <p>1&#8239;234,50 €, CHF 2’345.60, 3 456 kr</p><p>Was <del>$20</del> $15</p><p><s>Buy milk</s></p><p>&minus;$8</p>
        <p>Inbox<i style="display:inline-block;width:16px"></i>Full<svg width=16 height=9 role=img></svg>Today</p>`,
      holds: [
        'Pump fault',
        'Inbox Full Today',
        '$12.50',
        'Not sent',
        'Archived',
        'Use npm.',
        'Hi Ada! Wait... 9-5',
        '77',
        'Packed',
        '1 234,50€',
        'Was $15',
        '-$8',
      ].concat([not('errors'), not('234,50 €'), not('$20'), { visible: 'Buy milk' }]),
      fails: [
        '$12',
        'sent',
        'stored',
        '234,50 €',
        '345.60',
        'CHF 2',
        '456 kr',
        '$20',
        '$8',
        'Buy milk',
        not('456 kr'),
        not('Buy milk'),
      ],
    },
  });
});

test('"within" a label is its own value', async () => {
  const grid = (columns, cells) =>
    `<div style="display:grid;grid-template-columns:repeat(${columns},1fr)">${cells}</div>`;
  const divs = (...texts) => texts.map((text) => `<div>${text}</div>`).join('');
  const card = (...texts) => `<div class=card>${divs(...texts)}</div>`;
  const { goals } = await expectClaims({
    pairs: {
      page: `<dl><dt>Status<dd>Paid<dd>Late<dt>Method<dd>Card</dl>${grid(2, divs('Owner', 'Ada', 'Note', '', 'Editor', 'Bob'))}
        ${grid(2, `<b>Plan</b><b>Region</b>${divs('Pro', 'Europe')}`)}<p><b>From:</b> Oslo <b>To:</b> Rome</p>
        <table><tr><th>Name<th>Role<tr><td>Cy<td>Admin<tr><td>Di<td>Guest</table><table><tr><th>Size<td>Large<th>Colour<td>Red</table>
        <div>${divs('Postage', 'Free', 'Duty', '$3')}</div>`,
      holds: [
        ['Status', 'Late'],
        ['Owner', 'Ada'],
        ['Plan', 'Pro'],
        ['From', 'Oslo'],
        ['Role', 'Guest'],
        ['Cy', 'Admin'],
        ['Colour', 'Red'],
        ['Postage', 'Free'],
      ].map((pair) => within(...pair)),
      fails: [
        ['Status', 'Card'],
        ['Owner', 'Bob'],
        ['Note', 'Bob'],
        ['Plan', 'Europe'],
        ['From', 'Rome'],
        ['Name', 'Admin'],
        ['Cy', 'Guest'],
        ['Size', 'Red'],
        ['Colour', 'Large'],
        ['Postage', '$3'],
      ].map((pair) => within(...pair)),
    },
    sections: {
      page: `<div><h2>Open</h2><button>Add</button></div><ul><li>Sweep</ul><h3>Later</h3><p>Paint</p><h2>Closed</h2><p>Cook</p>
        <div>${card('Blue mug', 'Ceramic', 'Price', '$9')}${card('Red mug', 'Steel', 'Price', '$7')}</div>
        <ul><li><span>New</span><h3>Teapot</h3><p>$30</p><p>In stock</p><li><h3>Jug</h3><p>$12</p></ul>`,
      holds: [
        ['Open', 'Sweep'],
        ['Open', 'Paint'],
        ['Closed', 'Cook'],
        ['Blue mug', '$9'],
        ['Teapot', 'New'],
        ['Teapot', 'In stock'],
      ].map((pair) => within(...pair)),
      fails: [
        ['Open', 'Cook'],
        ['Later', 'Sweep'],
        ['Closed', 'Sweep'],
        ['Blue mug', '$7'],
        ['Jug', '$30'],
      ].map((pair) => within(...pair)),
    },
    order: {
      page: `<table><tr><th>Item<th>Qty<th>Total<tr><td>Blue mug<td>2<td>$18<tr><td>Jug<td>1<td>$4<tr><th colspan=2>Total<td>$22</table>
        <div><b>Due <small>(with tax)</small></b> <b>$25</b></div><p>Status: Paid<br>Delivery: Pending</p>
        <section><header><h2>Wish list</h2><p>1 item</p></header><ul><li>Teapot</ul></section>`,
      holds: [within('Blue mug', '$18'), within('Total', '$22'), within('Due', '$25'), within('Wish list', 'Teapot')],
      fails: [within('Total', '$18'), within('Jug', '$18'), within('Due', '$22'), within('Status', 'Pending')],
    },
    absent: {
      page: '<p>Declined</p>',
      fails: [
        not(within('Payment', 'Declined')),
        not({ visible: { name: 'Retry', within: 'Payment' } }),
        { count: { role: 'row', within: 'Payment', is: 0 } },
      ],
    },
    missing: { page: '<p>Declined</p>', fails: [within('Payment', 'Declined')] },
  });
  expect([goals.absent.cause.code, goals.missing.cause.code]).toEqual(['oracle_unclear', 'oracle_false']);
});

test('what is drawn only on scrolling is searched, and the page is put back', async () => {
  const list = `<div id=view style="height:200px;width:400px;overflow:auto"><div id=cells style="position:relative;height:600px;width:1000px"></div></div>
    <script>(view.onscroll = () => { cells.innerHTML = Array.from({ length: 18 }, (_, i) => [Math.floor(view.scrollTop / 40) + i % 6, Math.floor(view.scrollLeft / 200) + Math.floor(i / 6)])
      .filter(([y, x]) => y < 15 && x < 5).map(([y, x]) => \`<span onclick="document.title = textContent" style="position:absolute;top:\${y * 40}px;left:\${x * 200}px">Cell \${y}/\${x}</span>\`).join('') })()</script>`;
  const fading = `<p style="height:1500px">Top</p><p id=late style="opacity:0">Faded in</p>
    <script>new IntersectionObserver(([entry]) => { late.style.opacity = Number(entry.isIntersecting) }).observe(late)</script>`;
  const { goals } = await walkPages(
    Object.fromEntries(
      Object.entries({
        found: { page: list, expect: [{ text: 'Cell 14/4' }, { visible: 'Cell 0/0' }] },
        present: { page: list, expect: [{ ...not('Cell 12/0'), timeout: 0 }] },
        sideways: { page: list, trail: [{ click: 'Cell 0/4' }], expect: [{ title: 'Cell 0/4' }] },
        faded: { page: fading, expect: [{ text: 'Faded in' }] },
        'faded-not': { page: fading, expect: [{ ...not('Faded in'), timeout: 0 }] },
        usual: {
          page: `${'<p>Line</p>'.repeat(99)}<p>Last</p><script>onscroll = () => fetch('/scrolled')</script>`,
          expect: [{ text: 'Last' }, not('Error'), { request: { path: '/scrolled', times: 0 } }],
        },
      }).map(([name, goal]) => [
        name,
        {
          ...goal,
          page: `<!doctype html><button onclick="this.append('ne')">Go</button>${goal.page}`,
          expect: name === 'sideways' ? goal.expect : [{ text: 'Gone' }, ...goal.expect],
        },
      ]),
    ),
    { workers: 2 },
  );
  expect(Object.values(goals).map((goal) => told(goal).split(':')[0])).toEqual([
    'passed',
    'failed oracle_false',
    'passed',
    'passed',
    'failed oracle_false',
    'passed',
  ]);
});

test("a search's echo is no result, a drawn combobox has a value, and a closed shadow root can be used", async () => {
  const searching = (page) => ({
    page: `<input type=search aria-label=Shop>${page}`,
    trail: [{ fill: { Shop: 'blue mug' } }],
  });
  const combobox = (name, shown) =>
    `<label for=${name}>${name}</label><div style="border:1px solid"><div>${shown}<input id=${name} role=combobox></div><span>▾</span></div><p>Pick one</p>`;
  await expectClaims({
    none: {
      ...searching('<p>We could not find “<b>blue mug</b>”</p>'),
      holds: ['could not find', not('Blue mug')],
      fails: ['Blue mug'],
    },
    vague: { ...searching('<p>Sorry, we are out of blue mug</p>'), fails: ['Blue mug', not('Blue mug')] },
    some: {
      ...searching('<h1>Results for blue mug</h1><ul><li>Our large blue mug</ul>'),
      holds: ['Blue mug', 'Results for blue mug'],
    },
    drawn: {
      page:
        combobox('Fruit', '<span>Mango</span>') +
        combobox('Tags', '<b>Red</b><b>Big</b>') +
        combobox('Size', '<span class=placeholder>Choose</span>'),
      holds: [{ value: { Fruit: 'Mango', Tags: 'Red, Big', Size: '' } }],
      fails: [not({ value: { Fruit: 'Mango' } }), { value: { Fruit: '' } }, not({ value: { Gone: 'x' } })],
    },
    closed: {
      page: `${closedRoot(
        '<input type=password aria-label=Key><button onclick="this.after(previousSibling.value.length + \' typed\')"><slot></slot></button>',
        '<b>Send</b>',
      )}<div style="overflow:hidden"><button style="translate:-200px">Send</button></div>`,
      trail: [{ fill: { Key: 'opensesame' } }, { click: 'Send' }],
      holds: ['10 typed'],
    },
  });
});
