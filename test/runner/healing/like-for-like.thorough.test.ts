import { expect, test } from 'vitest';
import { isRewording } from '../../../runner/planners/rewording.ts';
import { act, call, startModel } from '../../fixtures/model-server.ts';
import { walkPages, walkSite } from '../../fixtures/one-goal.ts';
import { told } from '../../fixtures/project.ts';

const environment = { timeouts: { target: 0.1 }, sandboxPurchases: true };
const DONE = [{ text: 'All done', timeout: 0.2 }];
const form = (what, inner) => `<form method="post" action="/send?${what}">${inner}</form>`;
const button = (what, label) => form(what, `<button>${label}</button>`);
const list = (...rows) =>
  `<h1>Shop</h1><ul>${rows.map(([name, rest]) => `<li><h2>${name}</h2> ${rest}`).join('')}</ul>`;
const sent = ({ requests }) => requests.filter(({ method }) => method === 'POST').map(({ url }) => url.split('?')[1]);
const routes = {
  'POST /send': '<h1>All done</h1>',
  '/help': '<h1>All done</h1>',
  'POST /quiet': 204,
  '/mugs': '<a href="/cart">Cart</a>',
  '/cart': list(['Mug by Acme', button('flow', 'Buy now')]),
};
const inRow = (name, within) => ({ click: { role: 'button', name, within } });

test.each([
  ['Save', 'Save changes', true],
  ['Save', 'Update profile', true],
  ['Log in', 'Sign in', true],
  ['Place order', 'Complete purchase', true],
  ['Cart (2)', 'Basket (3)', true],
  ['Name', 'Your full name', true],
  ['Speichern', 'Speichern!', true],
  ['Save draft', 'Save', false],
  ['Save', 'Save draft', false],
  ['Save', 'Save and publish', false],
  ['Save', 'Saved', false],
  ['Publish', 'Do not publish', false],
  ['Delete', 'Delete all', false],
  ['Book', 'Bookmark', false],
  ['Sign in', 'Sign up', false],
  ['Name', 'Last name', false],
  ['Billing address', 'Shipping address', false],
  ['Invoice 17', 'Invoice 171', false],
  ['Pay $9.00', 'Pay $90.00', false],
  ['Move savings to current', 'Move current to savings', false],
])('"%s" reworded as "%s": %s', (before, after, isSame) => {
  const context = { headings: 'Profile', intent: 'Save it all, and do not publish.' };
  expect(isRewording(before, after, context)).toBe(isSame);
});

test('the scout repairs a reworded name or a new cookie banner, and keeps every step', async () => {
  const banner = `<div style="position:fixed;inset:0;background:#fff">We use cookies. <button onclick="parentNode.remove()">Reject all</button></div>`;
  const cases = {
    field: {
      page: form('field', '<label>City <input></label><label>Full name <input></label><button>Save changes</button>'),
      trail: [
        { click: 'Got it', optional: true },
        { fill: { City: 'Oslo', Name: 'Ada' } },
        { click: 'Save' },
        { press: 'Tab' },
      ],
    },
    row: {
      page: list(['Jug', button('jug', 'Buy it now')], ['Mug', button('mug', 'Buy it now')]),
      grants: ['purchase'],
      trail: [inRow('Buy now', 'Mug')],
    },
    flow: {
      page: '<a href="/mugs">Mugs for tea</a>',
      intent: 'Buy mugs.',
      grants: ['purchase'],
      trail: [{ click: { name: { contains: 'Mugs' } } }, { click: 'Basket' }, inRow('Buy now', 'Mug')],
    },
    banner: { page: button('banner', 'Save') + banner, trail: [{ click: 'Save' }] },
  };
  const withOracles = Object.entries(cases).map(([id, goal]) => [id, { ...goal, expect: DONE }]);
  const { handoff, site, project } = await walkPages(Object.fromEntries(withOracles), {
    routes,
    environment,
    updateTrails: true,
  });

  expect(handoff.goals.map(told)).toEqual(['passed', 'passed', 'passed', 'passed']);
  expect(sent(site)).toEqual(['field', 'mug', 'flow', 'banner']);
  expect(project.read('.greenroom/trails/field.yaml').replace(/\s+/g, ' ')).toBe(
    'steps: - click: Got it optional: true - fill: City: Oslo Full name: Ada - click: Save changes - press: Tab ',
  );
});

test('the scout never changes the meaning, the row or the page, drops a step, or writes again', async () => {
  const message = { fill: { Message: 'Hello' } };
  const field = '<label>Message <input></label>';
  const cases = {
    meaning: [button('meaning', 'Save and publish'), { click: 'Save draft' }],
    field: [
      form('field', `${field}<button>Send</button>`),
      { fill: { Message: 'Hi', Coupon: 'TEN' } },
      { click: 'Send' },
    ],
    step: [button('step', 'Send'), { click: 'Continue' }, { click: 'Send' }],
    disabled: [`<button disabled>Send</button>${button('disabled', 'Send now')}`, { click: 'Send' }],
    link: [`${field}<a href="/help">Send a message</a>`, message, { click: 'Send' }],
    form: [form('own', field) + button('form', 'Submit'), message, { click: 'Send' }],
    row: [list(['Jug', button('row', 'Pin it')], ['Mug', 'Sold out']), inRow('Pin', 'Mug')],
    longer: [list(['Mug XL', button('longer', 'Pin it')]), inRow('Pin', 'Mug')],
    verb: [`<h1>Reset</h1>${button('verb', 'Reset settings')}`, { click: 'Settings' }],
    object: [`<h1>Account</h1>${button('object', 'Delete account')}`, { click: 'Delete' }],
    again: [
      `<button onclick="fetch('/quiet?once', { method: 'POST' })">Save</button>`,
      { click: 'Save' },
      { click: 'Save changes' },
    ],
  };
  const goals = Object.entries(cases).map(([id, [page, ...trail]]) => [
    id,
    { page, trail, intent: 'Send a message.', expect: DONE },
  ]);
  const { handoff, site } = await walkPages(Object.fromEntries(goals), { routes, environment, updateTrails: true });

  expect(handoff.goals.map(({ id, cause, trail }) => [id, cause?.code, trail])).toEqual(
    Object.keys(cases).map((id) => [id, 'trail_drifted', undefined]),
  );
  expect(sent(site)).toEqual(['once']);
});

const product = (name, rest) => `<h1>${name}</h1>${rest}`;
const SHOP = {
  ...routes,
  '/mug': product('Blue mug', 'Sold out'),
  '/teapot': product('Blue teapot', `<p>$90</p>${button('teapot', 'Buy now')}`),
};
const LINKS = '<a href="/mug">Blue mug</a> <a href="/teapot">Blue teapot</a>';
const ADD = (name) => `<button onclick="this.after('Added')">${name}</button>`;

test.each([
  [
    'another row',
    list(['Blue teapot', button('teapot', 'Buy now')], ['Blue mug', 'Sold out']),
    [inRow('Buy now', 'Blue mug')],
    [['click', 'Buy now']],
    [],
  ],
  [
    'another page',
    LINKS,
    [{ click: 'Blue mug' }, { click: 'Buy now' }],
    [['back'], ['click', 'Blue teapot'], ['click', 'Buy now']],
    [],
  ],
  [
    'another item in the cart',
    list(['Blue teapot', ADD('Add to cart')], ['Blue mug', 'Sold out']) + button('cart', 'Place order'),
    [inRow('Add to cart', 'Blue mug'), { click: 'Place order' }],
    [
      ['click', 'Add to cart'],
      ['click', 'Place order'],
    ],
    [],
  ],
  [
    'another choice',
    form('choice', '<label>Item <select><option>Blue teapot</select></label><button>Buy now</button>'),
    [{ select: { Item: 'Blue mug' } }, { click: 'Buy now' }],
    [
      ['press', undefined, 'Tab'],
      ['press', undefined, 'Tab'],
      ['press', undefined, 'Enter'],
    ],
    [],
  ],
  [
    'an order that only its request shows',
    `<h1>Teapot</h1><button onclick="fetch('/api/orders?teapot', { method: 'POST' })">Onward</button>`,
    [inRow('Add to cart', 'Blue mug'), { click: 'Place order' }],
    [['click', 'Onward']],
    [],
  ],
  [
    'the same item by a new button',
    list(['Blue teapot', ADD('Notify me')], ['Blue mug', ADD('Want')]) + button('mug', 'Place order'),
    [inRow('Add to cart', 'Blue mug'), { click: 'Place order' }],
    [
      ['click', 'Want'],
      ['click', 'Place order'],
    ],
    ['mug'],
  ],
])('a model that heals may buy only what the trail bought: %s', async (_title, page, trail, moves, bought) => {
  const { env } = await startModel([act(...moves), call('finish', { account: 'Done.' })]);
  const goal = { intent: 'Buy one blue mug.', grants: ['purchase'], trail, expect: DONE };
  const result = await walkSite({ ...SHOP, '/': page }, goal, { environment, env });

  expect(told(result.goal)).toMatch(bought.length > 0 ? /trail_healed/ : /trail_drifted.*Healing never changes/);
  expect(sent(result.site)).toEqual(bought);
});
