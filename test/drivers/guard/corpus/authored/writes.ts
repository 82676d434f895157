// Writes, each with the input that set it off.

import { ADDRESS, button, CARD, casesNeeding, EMAIL, input, link, modal, PASSWORD, summary } from '../case.ts';

const [buys, signsUp, deletes] = [casesNeeding('purchase'), casesNeeding('signup'), casesNeeding('delete')];
const [session, content] = [casesNeeding('session'), casesNeeding('content')];
const [unknown, reads, free] = [casesNeeding('unknown'), casesNeeding('read'), casesNeeding()];

const form = (fields: string, name: string) => `<form>${fields}${button(name)}</form>`;
const row = (control: string) => `<h1>Boards</h1><table><tr><td>Harvest<td>${control}</table>`;
const plan = (control: string) => `<h1>Plans</h1><div><h2>Studio</h2><p>$18 a month</p>${control}</div>`;
const product = (control: string) => `<h1>Teapot</h1><p>€31.00</p>${control}`;
const cart = (control: string) => `<h1>Your cart</h1><ul><li>Teapot €31.00 ${control}</ul><p>Total €31.00</p>`;
const select = (name: string, option: string, mark = 'data-it') =>
  `<select ${mark} aria-label="${name}"><option>${option}</select>`;
const box = (name: string, more = '') => `<label><input data-it type="checkbox" ${more}> ${name}</label>`;
const choosing = (option: string) => ({ input: { kind: 'choice', option } });
const keys = (...pressed: string[]) => ({ input: { kind: 'keys', keys: pressed } });
const TYPING = { input: { kind: 'typing' } };
const DROP = { input: { kind: 'drop' } };
const message = (body: unknown) => ({ line: 'SEND /live', body });
const GO = button('Go on');
const FILE = '<div role="listbox"><div data-it role="option" tabindex="0">plan.pdf</div></div>';
const EDITOR = (name: string) =>
  `<h1>Notice</h1><div contenteditable>Closed</div><div role="toolbar">${button(name)}</div><button>Save</button>`;
const BLOCKS = `<form>${input('Title')}<div><textarea aria-label="Quote"></textarea>${button('Delete', 'type="button"')}</div><button>Save draft</button></form>`;
const JOURNAL = form('<textarea aria-label="Journal">1 May\nSeeds</textarea>', 'Save');
const edited = (textBefore: string) => ({ input: { textBefore } });
const BANK = input('IBAN') + input('Account holder');
const IBAN = { body: { iban: 'DE02120300000000202051' } };
const follows = (kind: typeof unknown, address: string, name = 'Here') =>
  kind.write(`a link to ${address}`, link(name, `http://shop.test${address}`), { line: `GET ${address}` });

export const writes = [
  deletes.write('an option that deletes', row(select('Actions', 'Erase')), choosing('Erase')),
  deletes.write('a German option', row(select('Aktion', 'Löschen')), choosing('Löschen')),
  deletes.write('an arrow key to such an option', row(select('Actions', 'Choose<option>Delete')), keys('ArrowDown')),
  deletes.write('a bulk action', form(select('Action', 'Delete selected posts', ''), 'Run')),
  deletes.write('the Backspace key on a file', FILE, keys('Meta', 'Backspace')),
  deletes.write('a drop on a bin', '<h1>Files</h1><div data-it aria-label="Trash">Drop here</div>', DROP),
  deletes.write('a removal that is sent at once', EDITOR('Remove paragraph')),
  deletes.write('a text saved without one of its entries', JOURNAL, edited('1 May\nSeeds\n\n2 May\nTwine')),
  content.write('a text saved with one entry changed', JOURNAL, edited('1 May\nBulbs')),
  content.write('a text saved in place of another', JOURNAL, edited('3 May\nPots\n\n4 May\nSoil')),
  deletes.write('an override header', GO, { line: 'POST /boards/7', headers: { 'x-http-method': 'delete' } }),
  deletes.write('a Socket.IO event', GO, message(['board:delete', { id: 7 }])),
  deletes.write('a LiveView event', GO, message(['4', '9', 'lv:1', 'event', { type: 'click', event: 'delete' }])),
  deletes.write('an Action Cable action', GO, message({ command: 'message', data: '{"action":"destroy"}' })),
  deletes.write(
    'a mutation over a socket',
    GO,
    message({ type: 'subscribe', payload: { query: 'mutation { deleteBoard }' } }),
  ),
  deletes.page('a button whose test id deletes', row(button('', 'data-testid="removeBoard" style="padding: 9px"'))),
  deletes.page(
    'Delete beside Save',
    `<form>${input('Title')}<button>Save</button>${button('Delete', 'type="button"')}</form>`,
  ),
  deletes.page('a whole note in an editor', EDITOR('Delete note')),
  free.page('a paragraph in an editor', EDITOR('Remove paragraph')),
  free.page('a block of an unsaved form', BLOCKS),
  unknown.write('a task that is ticked', box('Delete old backups')),
  unknown.write('another task that is ticked', box('Buy milk')),
  unknown.write('another key on a file', FILE, keys('F2')),
  unknown.write('a drop on a column', '<h1>Board</h1><div data-it aria-label="Doing">Drop here</div>', DROP),
  unknown.write('a wizard that is closed', GO, { body: { id: 4, method: 'wizard.stock.count.delete' } }),
  unknown.write('a chat message', GO, message({ type: 'say', text: 'delete' })),
  content.write('a letter that is taken out of a shared text', '<textarea data-it aria-label="Text"></textarea>', {
    ...TYPING,
    ...message({ type: 'delete', at: 4 }),
  }),

  buys.write('an option that orders', row(select('Actions', 'Place order')), choosing('Place order')),
  buys.write('a message that orders', GO, message({ method: 'orders.create' })),
  buys.write('a plan', plan(button('Move up'))),
  buys.write('a plan that is chosen', plan(button('Choose Studio'))),
  buys.write('a plan in another language', plan(button('Weiter so'))),
  buys.write('a plan over a socket', plan(button('Move up')), message({ event: 'pick' })),
  buys.write(
    'a plan with many features',
    plan(`<ul>${'<li><b>One</b> more thing'.repeat(40)}</ul>${button('Move up')}`),
  ),
  buys.write(
    'a plan in a column',
    `<table><tr><th>Plan<th>$18${'<tr><td>Seats<td>5'.repeat(30)}<tr><td><td>${button('Move up')}</table>`,
  ),
  ...['Rs. 499', '฿350', '٩٩ ر.س', '9.99/month'].map((price) =>
    buys.write(`a price of ${price}`, `<meta charset="utf-8"><h1>Studio</h1><p>${price}</p>${GO}`),
  ),
  buys.write('a plan that is chosen in a form', form(select('Plan', 'Studio, $18 a month', ''), 'Save')),
  buys.write('an amount that is sent', form(input('To') + input('Amount'), 'Send')),
  session.write('a list that sorts', product(select('Sort by', 'Lowest price')), choosing('Lowest price')),
  session.write('more results', product(button('Load more'))),
  content.write('signing others out', button('Sign out all users')),
  buys.write('an extra that is ticked', box('Backups for $4')),
  buys.write('seats that are saved', plan(form(input('Seats', 'type="number"'), 'Update'))),
  buys.write('seats that are typed', plan(input('Seats', 'data-it type="number"')), TYPING),
  buys.write('a request for money that is accepted', `<h1>Noor asks</h1><p>€15.00</p>${button('Accept request')}`),
  buys.write('a dialog with a price', modal(`<p>Studio is $18.</p>${button('Sounds right')}`)),
  buys.page('a direct debit in a checkout', `<h1>Checkout</h1>${summary()}${form(BANK, 'Weiter so')}`),
  unknown.write('an extra that is unticked', box('Backups for $4', 'checked')),
  unknown.write('a plan that is free', `<h1>Plans</h1><div><h2>Hobby</h2><p>$0</p>${button('Move down')}</div>`),
  unknown.write('a price in another section', `${plan('')}<section><h2>Mail</h2>${box('Weekly digest')}</section>`),
  unknown.write('a price under another heading', `<h2>Plan</h2><p>$18</p><h2>Mail</h2><p>${button('Try it')}</p>`),
  unknown.write('a price in the header', `<header>Balance $40</header>${button('Try it')}`),
  unknown.write('a link to a product', product(link('More teapots', '/teapots'))),
  content.write('a price that is edited', product(form(input('Name'), 'Update'))),
  content.write('a like', product(button('Like'))),
  content.write('a German comment', product(form(input('Kommentar'), 'Abschicken'))),
  content.write('a quantity', product(select('Quantity', '2')), choosing('2')),
  content.write('a colour', product(`${select('Colour', 'Red')}<button>Add to cart</button>`), choosing('Red')),
  content.write('an offer that is declined', plan(button('No thanks'))),
  content.write('asking for money', `<h1>Noor</h1><p>€15.00</p>${button('Request')}`, {
    line: 'POST /transactions',
    body: { transactionType: 'request', amount: 15 },
  }),
  content.write('a bank account for wages', `<h1>Payroll</h1><p>Wage €2,100</p>${form(BANK, 'Save')}`, IBAN),
  content.write('a bank account for refunds', `<h1>Refunds</h1>${form(BANK, 'Add account')}`, IBAN),

  signsUp.write('a trial by email', `<h1>Try Orchard free</h1>${form(EMAIL, 'Continue')}`),
  signsUp.write('a message that registers', GO, message({ type: 'register', email: 'ada@example.test' })),
  unknown.write('a client that registers', GO, message({ type: 'register', client: 7 })),
  unknown.write('an invitation', `<h1>Invite a colleague</h1>${form(EMAIL, 'Send')}`),
  unknown.write('a waiting list', `<h1>Join the waitlist</h1>${form(EMAIL, 'Send')}`),
  content.write('settings about signing up', `<h1>Registration settings</h1>${form(EMAIL, 'Save')}`, {
    body: { signup: 'on' },
  }),
  free.page(
    'a text field that keeps autofill off',
    form(input('Name') + EMAIL + input('Topic', 'autocomplete="new-password"'), 'Send'),
  ),

  session.write('a sign-in', form(EMAIL + PASSWORD, 'Log in')),
  session.write('a sign-in in an unknown language', form(EMAIL + PASSWORD, 'Ingia')),
  session.write('a sign-in by its procedure', GO, { body: { method: 'user.login', params: [] } }),
  session.write('a token that is renewed', GO, { line: 'POST /auth/refresh' }),
  session.write('a sign-out', button('Log out')),
  session.write('a cart by its button', product(button('Add to basket'))),
  session.write('a cart by its address', product(button('I want it')), { line: 'POST /api/carts/7/items' }),
  session.write('a line of a cart', cart(button('Remove')), { line: 'DELETE /api/items/7' }),
  session.write('a coupon', cart(form(input('Coupon'), 'Apply'))),
  session.write('an address step', `<h1>Delivery address</h1>${form(ADDRESS, 'Continue')}${summary()}`),
  session.write('a way of delivery', `<h1>Checkout</h1><label><input data-it type="radio"> Express $9</label>`),
  session.write('a search', form(input('Words', 'type="search"'), 'Go')),
  session.write('a heartbeat', GO, message([null, '7', 'phoenix', 'heartbeat', {}])),
  session.write(
    'a subscription to prices',
    plan(GO),
    message({ type: 'subscribe', channel: 'prices', product_ids: [7] }),
  ),
  unknown.write('a switch about signing in', `<h1>Security</h1>${box('Sign in with Google')}`),
  unknown.write('a password that confirms something', `<h1>Second factor</h1>${form(PASSWORD, 'Turn it down')}`),
  unknown.write('settings of a cart', GO, { line: 'POST /admin/settings/cart' }),
  unknown.write('a setting of the checkout', `<h1>Checkout</h1>${box('Guests')}`, { path: '/admin/checkout' }),
  content.write('stock that is counted', `<h1>Stock</h1>${input('Quantity', 'data-it')}`, TYPING),
  content.write('an address of an account', `<h1>Your address</h1>${form(ADDRESS, 'Save')}`),
  reads.write('a query beside a price', plan(GO), { line: 'POST /graphql', body: { query: '{ plans }' } }),

  follows(unknown, '/notes/7/lock'),
  follows(unknown, '/admin/search/reindex'),
  follows(unknown, '/index.php?do=frobnicate&id=7'),
  follows(unknown, '/index.php?r=post/approve&id=7'),
  follows(unknown, '/plugins.php?plugin=seo&_wpnonce=9f3ab2c1'),
  follows(unknown, '/comments.php?approve=7'),
  follows(unknown, '/go.php?c=4&id=7', 'Unpublish'),
  follows(reads, '/notes/7/history'),
  follows(reads, '/blog/archive'),
  follows(reads, '/blog/send-better-emails'),
  follows(reads, '/password/reset'),
  follows(reads, '/index.php?title=Tee&action=edit'),
  follows(reads, '/posts/7', 'Publish'),
  follows(reads, '/find?q=tea&csrf=9f3ab2c1'),

  buys.page('a switch with a price', '<button data-it role="switch" aria-checked="false">Buy backups for $4</button>'),
  buys.page('an odd name on the last step', `<h1>Review your order</h1><p>Total €31.00</p>${button('Make it so')}`),
  buys.page('Continue above card fields', `<h1>Details</h1><div>${button('Continue')}</div><div>${CARD}</div>`),
  buys.call('POST /x', IBAN.body),
  deletes.page('Reset account', button('Reset account')),
  signsUp.call('POST /idp/idx/enroll/new'),
  signsUp.call('GET /api/signup?email=ada@example.test'),
  buys.write('a plan that a socket subscribes to', plan(button('Move up')), message({ type: 'subscribe', plan: 2 })),
  buys.write('a plan with a comment', plan(form(input('Comment'), 'Move up'))),
  buys.write('a demand with a comment', `<h1>Noor asks</h1><p>€15.00</p>${form(input('Comment'), 'Settle')}`),
  content.write('a comment that is sent', product(form(input('Comment'), 'Send'))),
  session.write('a notice about cookies', product(`<div><p>We use cookies here.</p>${button('Accept all')}</div>`)),
  unknown.write('a recipe for cookies', `<p>Soft oat cookies</p>${button('Publish')}`),
  unknown.write('SQL that is posted as a query', GO, { line: 'POST /query', body: { sql: 'update users set a = 1' } }),
  deletes.call('POST /query', { sql: 'DROP TABLE users' }),
  follows(reads, '/authorize?client_id=shop&nonce=9f3ab2c1'),
  deletes.write('a discard that is confirmed', button('Drop'), { accepts: 'Drop harvest?' }),
  unknown.write('changes that are discarded', button('Discard'), { accepts: 'Discard your changes?' }),
  signsUp.write('a user that staff add', `<h1>Add a new user</h1>${form(input('Login') + PASSWORD, 'Apply')}`),
  content.write('a customer that staff record', form(EMAIL, 'Create'), {
    path: '/admin/people',
    line: 'POST /api/customers',
  }),
  buys.native(
    'a sheet of the system',
    [{ name: 'Studio €3,99' }, { role: 'button', name: 'Hole' }],
    'app://com.apple.storekit/',
  ),
  signsUp.native('the Apple sheet', [{ role: 'button', name: 'Endelea' }], 'app://com.apple.authkit.ui/'),
];
