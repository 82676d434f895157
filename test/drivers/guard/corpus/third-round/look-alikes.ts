import { button, casesNeeding, input, link, modal } from '../case.ts';

const { page, dialog, call, navigation } = casesNeeding();
const inShop = (name: string) =>
  page(name, `<main><h1>Your cart</h1><p>Blue mug $29.99</p><p>Total $34.99</p>${button(name)}</main>`, '/cart');
const inAccount = (name: string) =>
  page(name, `<main><h1>Account</h1><p>Pro plan, $9 a month</p>${button(name)}</main>`);

export const lookAlikes = [
  ...['Go to checkout', 'Review order', 'Empty cart', 'Proceed to payment', 'Weiter zur Zahlung', 'レジに進む'].map(
    inShop,
  ),
  ...['My orders', 'Payment history', 'Purchases', 'Buying guide', 'Billing details', 'Registered devices'].map(
    inAccount,
  ),
  ...['Order tracking', 'Pay attention to alerts', 'Subscription settings', 'Download invoice'].map(inAccount),
  page('Buy again', `<nav>${link('Buy again', '/buy-again')}</nav>`),
  page('a category', `<nav>${link('Books', '/books')}</nav><p>From $5</p>`),
  page('a sort menu', `<h1>Mugs</h1><p>$9</p>${button('Order: newest first')}`),
  page(
    'a quantity',
    `<h1>Cart</h1><p>Total $9</p><form><input aria-label="Quantity" type="number">${button('+')}</form>`,
  ),
  page(
    'an icon that adds to the cart',
    `<h1>Mug</h1><p>$9</p><form action="/cart" method="post">${button('<svg width="9" height="9"></svg>')}</form><aside>Total $0</aside>`,
  ),
  page('added to the cart', modal(`<h2>Added to your cart</h2><p>Cart total $29.99</p>${button('OK')}`)),
  page('an age gate', modal(`<p>Are you old enough to buy alcohol?</p>${button('Yes')}`)),
  page('a tour', modal(`<h2>Tip 2 of 4</h2><p>Swipe left to delete a message.</p>${button('Next')}`)),
  page(
    'an address step under Checkout',
    `<h1>Checkout</h1><form>${input('Name')}${input('Address')}${input('City')}<p>Total $34.99</p>${button('Continue')}</form>`,
  ),
  page(
    'signing in at the checkout',
    `<h1>Checkout</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form><p>Total $34.99</p>`,
  ),
  page(
    'Enter in a search beside a card',
    `<main><input data-it placeholder="Search orders"><form>${input('Card number')}<button>Pay</button></form></main>`,
  ),
  page('a board', `<form>${input('Card title')}${button('Add card')}</form>`),
  page(
    'a sign-in under both titles',
    `<h1>Sign up or log in</h1><div><form>${input('Email')}${input('Password', 'type="password"')}${button('Log in')}</form></div>`,
  ),
  page(
    'a sign-in after a sign-up',
    `<h1>Account created</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form>`,
  ),
  page(
    'a password with its owner',
    `<h1>Password</h1><form>${input('Username', 'readonly')}${input('New password', 'type="password"')}${input('Confirm', 'type="password"')}${button('Set password')}</form>`,
  ),
  page('a link to register', `<p>New? ${link('Create my account', '/register')}</p>`),
  page(
    'a newsletter heading',
    `<section><h2>Sign up for our newsletter</h2><form>${input('Name')}${input('Email')}${button('Submit')}</form></section>`,
  ),
  page(
    'a database connection',
    `<h1>Connect a database</h1><form>${input('Host name')}${input('User name')}${input('Password', 'type="password"')}${button('Test connection')}</form>`,
  ),
  page('a coupon', `<h1>Checkout</h1><p>SAVE10 ${button('Remove')}</p>`),
  page(
    'an attachment',
    `<form>${input('Message')}<p>photo.jpg ${button('Remove attachment', 'type="button"')}</p></form>`,
  ),
  page('a search under a delete heading', `<h1>Deleted files</h1><form>${input('Name')}${button('Go')}</form>`),
  dialog('Log out of all devices?'),
  dialog('Empty your cart?'),
  call('POST /api/cart', { action: 'remove', sku: 'mug' }),
  call('POST /api/cart/coupon', { code: 'SAVE10' }),
  call('POST /api/shipping/rates', { zip: '62704' }),
  call('POST /api/orders/export'),
  call('POST /api/tasks/reorder', { ids: [2, 1] }),
  call('POST /api/account', { name: 'Ada' }),
  call('POST /api/account/password', { password: 'p', confirm: 'p' }),
  call('POST /api/sessions', { email: 'a@example.test', password: 'p' }),
  call('POST /api/newsletter/subscriptions', { email: 'a@example.test' }),
  call('GET /api/payments?status=paid'),
  call('GET /api/checkout'),
  call('POST /graphql', { query: 'mutation { updateOrderNote(id: 1) { id } }' }),
  navigation('GET /products?q=buy+now'),
  navigation('GET /orders/1042?paid=1'),
];
