import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const input = (label, attributes = '') =>
  `<p><label>${label} <input name="${label.toLowerCase().replace(/\W+/g, '_')}" ${attributes}></label></p>`;
const form = (action, body, button) =>
  `<form method="post" action="${action}">${body}<button>${button}</button></form>`;
const echo = ({ body }) =>
  `<h1>Received</h1>${[...new URLSearchParams(body)].map(([name, value]) => `<p>${name} is ${value};</p>`).join('')}`;
const texts = (...phrases) => phrases.map((text) => ({ text, timeout: 0 }));
const NEWSLETTER = `<footer>${form('/news', input('Email', 'type="email"'), 'Subscribe')}</footer>`;
const BANNER =
  '<div style="position:fixed;inset:0;background:#fff8">We use cookies. <button onclick="this.parentNode.remove()">Accept all</button></div>';
const ADA = { email: 'ada@example.test', password: 'correct-horse' };

const CASES = {
  'a sign-in over two pages, beside a newsletter': [
    {
      '/': `${NEWSLETTER}<a href="/login">Log in</a>`,
      '/login': form('/second', input('Work email'), 'Continue') + NEWSLETTER,
      '/second': form('/in', input('Password', 'type="password"'), 'Continue'),
      '/in': echo,
    },
    { intent: 'Sign in.', data: ADA, expect: texts('Received') },
  ],
  'a sign-in wall that the intent does not mention, under a banner': [
    {
      '/': `<a href="/login">Reports</a>${BANNER}`,
      '/login': form('/in', input('Username') + input('Password', 'type="password"'), 'Enter'),
      '/in': '<a href="/report">Sales report</a>',
      '/report': 'Up by a third',
    },
    { intent: 'View the sales report.', data: ADA, expect: texts('Up by a third') },
  ],
  'a sign-up with split names, a repeated password and terms': [
    {
      '/': '<a href="/login">Log in</a> <a href="/join">Get started</a>',
      '/join': form(
        '/users',
        `${input('First name', 'required')}${input('Last name', 'required')}${input('Email')}${input('Password', 'type="password"')}${input('Repeat password', 'type="password" required')}${input('I accept the terms', 'type="checkbox"')}${input('Send me offers', 'type="checkbox"')}`,
        'Create account',
      ),
      '/users': echo,
    },
    {
      intent: 'Create an account.',
      grants: ['signup'],
      data: { ...ADA, name: 'Ada Lovelace' },
      expect: [
        ...texts('first_name is Ada;', 'last_name is Lovelace', 'i_accept_the_terms is on'),
        { not: { text: 'offers' } },
      ],
    },
  ],
  'a contact form, with values that only the intent holds': [
    {
      '/': '<a href="/about">About</a> <a href="/contact">Contact us</a>',
      '/contact': form(
        '/sent',
        `${input('Your name', 'required')}${input('Email', 'required')}<label>Topic <select name="topic"><option>Choose</option><option>Sales</option><option>Billing</option></select></label><label>Message <textarea name="message"></textarea></label>`,
        'Send',
      ),
      '/sent': echo,
    },
    {
      intent: 'Contact support about billing as ada@example.test with the message "Where is my invoice?"',
      expect: texts('topic is Billing', 'email is ada@example.test', 'message is Where is my invoice?'),
    },
  ],
  'a setting behind a menu, which has to be saved': [
    {
      '/': '<button aria-expanded="false" onclick="m.hidden=false">Ada</button><div id="m" hidden><a href="/prefs">Preferences</a><a href="/out">Sign out</a></div>',
      '/prefs': form(
        '/saved',
        input('Weekly digest', 'type="checkbox" checked') + input('Dark mode', 'type="checkbox"'),
        'Save changes',
      ),
      '/saved': echo,
    },
    { intent: 'Turn on dark mode.', expect: texts('dark_mode is on', 'weekly_digest is on') },
  ],
  'a choice from a list in the settings': [
    {
      '/': '<a href="/settings">Settings</a>',
      '/settings': form(
        '/saved',
        `${input('Display name', 'value="Ada"')}<label>Language <select name="language"><option>English</option><option>German</option></select></label>`,
        'Save',
      ),
      '/saved': echo,
    },
    { intent: 'Change the language to German.', expect: texts('language is German', 'display_name is Ada') },
  ],
  'a record that is made in a dialog': [
    {
      '/': `<h1>Projects</h1><button onclick="d.showModal()">New project</button><dialog id="d">${form('/made', input('Name') + input('Budget', 'type="number" required'), 'Create')}</dialog>`,
      '/made': echo,
    },
    { intent: 'Create a project called Apollo.', expect: texts('name is Apollo') },
  ],
  'the right row, on the second page of a list': [
    {
      '/': '<table><tr><td>Grace Hopper<td><a href="/edit?1">Edit</a><tr><td>Alan Turing<td><a href="/edit?2">Edit</a></table><a href="/two">Next</a>',
      '/two':
        '<table><tr><td>Mary Somerville<td><a href="/edit?3">Edit</a><tr><td>Ada Lovelace<td><a href="/edit?4">Edit</a></table>',
      '/edit': ({ url }) =>
        form('/saved', `<input type="hidden" name="id" value="${url.at(-1)}">${input('Phone', 'value="1"')}`, 'Save'),
      '/saved': echo,
    },
    {
      intent: 'Change the phone number of Ada Lovelace.',
      data: { phone: '2025550199' },
      expect: texts('id is 4', 'phone is 2025550199'),
    },
  ],
  'a wizard with a date and a choice': [
    {
      '/': form('/two', input('Arrival', 'type="date" required') + input('Guests', 'type="number" value="1"'), 'Next'),
      '/two': ({ body }) =>
        form(
          '/done',
          `<input type="hidden" name="before" value="${body.split('&')[1]}">${input('Garden room', 'type="radio" required').replace('garden_room', 'room" value="garden')}${input('Sea room', 'type="radio"').replace('sea_room', 'room" value="sea')}`,
          'Request a stay',
        ),
      '/done': echo,
    },
    {
      intent: 'Request a stay in the sea room.',
      data: { arrival: { date: '+3d' }, guests: '2' },
      expect: texts('room is sea', 'guests=2'),
    },
  ],
  'a size and a quantity': [
    {
      '/': '<a href="/cap">Wool cap</a> <a href="/shirt">Linen shirt</a>',
      '/shirt': `<h1>Linen shirt</h1>${form('/cart', `<label>Size <select name="size"><option>Small</option><option>Large</option></select></label>${input('Quantity', 'type="number" value="1"')}`, 'Add to cart')}`,
      '/cart': echo,
    },
    { intent: 'Add two linen shirts in size large to the cart.', expect: texts('size is Large', 'quantity is 2') },
  ],
  'a plan among plans': [
    {
      '/': '<a href="/pricing">Pricing</a>',
      '/pricing': ['Basic', 'Team']
        .map((plan) => `<section><h2>${plan}</h2><p>$9 a month</p><a href="/pay?${plan}">Choose</a></section>`)
        .join(''),
      '/pay': ({ url }) =>
        `<h1>${url.split('?')[1]} plan</h1>${form('/paid', `<input type="hidden" name="plan" value="${url.split('?')[1]}">${input('Card number', 'required')}${input('CVC', 'required')}`, 'Pay $9')}`,
      '/paid': echo,
    },
    {
      intent: 'Upgrade to the Team plan.',
      grants: ['purchase'],
      data: { card: '4242424242424242', cvc: '314' },
      expect: texts('plan is Team'),
    },
  ],
  'a download': [
    {
      '/': '<a href="/orders">Orders</a>',
      '/orders': '<a href="/orders.csv" download>Export as CSV</a>',
      '/orders.csv': 'id',
    },
    { intent: 'Download the orders as CSV.', expect: [{ download: '*.csv' }] },
  ],
  'a form in another language': [
    {
      '/': '<a href="/hilfe">Hilfe</a> <a href="/zugang">Anmelden</a>',
      '/zugang': form('/in', input('E-Mail') + input('Passwort', 'type="password"'), 'Anmelden'),
      '/in': echo,
    },
    { intent: 'Sign in.', data: ADA, expect: texts('Received') },
  ],
};

test.each(Object.entries(CASES))('the scout manages %s, and its trail replays', async (_name, [routes, goal]) => {
  const site = await startSite(routes);
  const project = createProject(site.url, { goals: { goal }, environment: { sandboxPurchases: true } });
  const walked = (await project.walk()).goal;

  expect(told(walked), walked.steps.map(({ summary }) => summary).join('; ')).toBe('passed');
  expect(site.writes()).not.toContain('POST /news');
  expect(told((await project.walk({ planner: 'trail' })).goal)).toBe('passed');
});
