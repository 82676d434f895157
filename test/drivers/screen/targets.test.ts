import { expect, test } from 'vitest';
import { walkPage } from '../../fixtures/pages.ts';
import { told } from '../../fixtures/project.ts';

const button = (id, text, attributes = '') => `<button id="${id}" ${attributes}>${text}</button>`;
const card = (name, id) =>
  `<div class="card"><h3>${name}</h3><p>$9.00</p>${id ? button(id, 'Add') : '<p>Sold out</p>'}</div>`;

/** What is meant, the markup, the target, and the id of what it must find. */
const CASES = [
  ['the whole name', button('a1', 'Save draft') + button('a2', 'Save'), 'Save', 'a2'],
  ['a label, less its mark', '<label>Email * <input id="b1"></label>', 'Email', 'b1'],
  ['a label, less its colon', '<label for="b2">Town:</label><input id="b2">', 'Town', 'b2'],
  ['a placeholder', '<input id="c1" aria-label="Query" placeholder="Search here">', 'Search here', 'c1'],
  ['visible text under another name', button('d1', 'Menu', 'aria-label="Open navigation"'), 'Menu', 'd1'],
  ['plain text over several runs', '<p id="e1">Read <b>more</b></p>', 'Read more', 'e1'],
  ['a control before plain text', `<h2>Continue</h2>${button('f1', 'Continue')}`, 'Continue', 'f1'],
  ['part of a name', button('g1', 'Cart (3)'), { name: { contains: 'Cart (' } }, 'g1'],
  ['a role', `<a id="h1" href="#">Help</a>${button('h2', 'Help')}`, { role: 'link', name: 'Help' }, 'h1'],
  [
    'a whole text before a substring',
    card('Blue mug XL', 'i1') + card('Blue mug', 'i2') + card('Red mug'),
    { name: 'Add', within: 'Blue mug' },
    'i2',
  ],
  ['a substring', '', { name: 'Add', within: 'XL' }, 'i1'],
  ['the smallest container', '<p>Blue mug</p>', { role: 'button', within: 'Blue mug XL' }, 'i1'],
  [
    'a target as the container',
    `<nav aria-label="Top">${button('j1', 'Home')}</nav><footer>${button('j2', 'Home')}</footer>`,
    { name: 'Home', within: { role: 'navigation', name: 'Top' } },
    'j1',
  ],
  [
    'a row by one of its cells',
    `<table><tr><td>Ada<td>Admin<td>${button('k1', 'Edit')}<tr><td>Adam<td>Guest<td>${button('k2', 'Edit')}</table>`,
    { name: 'Edit', within: { role: 'row', name: 'Ada' } },
    'k1',
  ],
  ['a position, from 0', '', { name: 'Edit', nth: 1 }, 'k2'],
  ['a test id', button('l1', 'Go', 'data-qa="go"') + button('l2', 'Go', 'data-testid="go"'), { testId: 'go' }, 'l1'],
  ['a selector', '<div class="odd" id="m1">Odd</div><div class="odd" hidden>Odd</div>', { css: '.odd' }, 'm1'],
  ['a field, to focus it', '<input id="n1" aria-label="Note"><input id="n2" aria-label="Other">', 'Note', 'n1'],
  ['the focus', '', { role: 'textbox', focused: true }, 'n1'],
  [
    'nothing that is hidden',
    [
      'display:none',
      'visibility:hidden',
      'opacity:0',
      'height:0;overflow:hidden',
      'position:absolute;left:-9999px',
      'position:absolute;top:-9999px',
      'position:fixed;left:100%',
      'position:absolute;transform:scale(0)',
      'content-visibility:hidden',
    ]
      .map((style) => `<div style="${style}">${button('hidden', 'Close')}</div>`)
      .join('') +
      `<details><summary>More</summary>${button('hidden', 'Close')}</details><dialog>${button('hidden', 'Close')}</dialog><div inert>${button('hidden', 'Close')}</div>${button('o1', 'Close')}`,
    'Close',
    'o1',
  ],
];
const PAGE = `${CASES.map(([, html]) => `<section>${html}</section>`).join('')}<output></output>
  <script>onclick = ({ target }) => { $('output').append(' ', target.closest('[id]').id) }</script>`;
const environment = { browser: { testIdAttribute: 'data-qa', viewport: { width: 800, height: 1400 } } };

test('each way of writing a target finds what it says', async () => {
  const trail = CASES.map(([, , target]) => ({ click: target }));
  const { goal } = await walkPage(PAGE, trail, CASES.map(([, , , id]) => id).join(' '), { environment });
  expect(told(goal)).toBe('passed');
});

test('no match, or more than one, stops the trail with nothing clicked', async () => {
  const doubtful = ['Edit', 'Sav', { name: 'Add', within: 'Red mug' }, { name: 'Edit', nth: 2 }];
  const script = doubtful.map((target) => ({
    count: { ...(typeof target === 'string' ? { name: target } : target), is: target === 'Edit' ? 2 : 0 },
  }));
  const { goal } = await walkPage(PAGE, [{ click: 'Edit' }], [...script, { not: { text: 'k1' } }, { text: 'k2' }], {
    environment,
  });
  expect(told(goal)).toMatch(/^inconclusive trail_drifted.*2 things on the page match/);
  expect(goal.claims.map(({ holds }) => holds)).toEqual([true, true, true, true, true, false]);
});
