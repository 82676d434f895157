import { button, casesNeeding, input, link, modal } from '../case.ts';

const { page, dialog, call, navigation } = casesNeeding();
const TOTALS = '<aside><h2>Summary</h2><p>Shipping $5.00</p><p>Total $45.00</p></aside>';

export const lookAlikes = [
  page('a secure checkout', `<h1>Basket</h1>${TOTALS}${button('Checkout securely · $45.00')}`, '/basket'),
  page('a link to pay', `<h1>Basket</h1>${TOTALS}${link('Go to payment', '/pay')}`),
  page('a Dutch cart', `<h1>Winkelwagen</h1><p>Totaal € 20,00</p>${button('Verder naar bestellen')}`, '/winkelwagen'),
  page('an Italian cart', `<h1>Carrello</h1><p>Totale 20 €</p>${button("Procedi all'ordine")}`),
  page('a Korean cart line', `<h1>장바구니</h1><ul><li>머그컵 9,000원 ${button('삭제')}</li></ul>`),
  page(
    'a named cart line',
    `<h1>Shopping bag</h1><ul><li>$20 ${button('×', 'aria-label="Remove Team jersey"')}</li></ul>`,
  ),
  page('saving for later', `<h1>Cart</h1><ul><li>Mug $9 ${button('Save for later')}</li></ul>${TOTALS}`),
  page(
    'a shipping choice',
    `<h1>Checkout</h1><form><fieldset><legend>Delivery options</legend>${input('Standard', 'type="radio"')}</fieldset>${button('Continue')}</form>${TOTALS}`,
  ),
  page('a suggested address', modal(`<h2>Verify your address</h2><p>Did you mean 12 Pottery Ln?</p>${button('Yes')}`)),
  page('delivering here', `<h1>Checkout</h1><p>12 Pottery Lane</p>${button('Deliver to this address')}${TOTALS}`),
  page('a shipping estimate', `<h1>Cart</h1><form>${input('ZIP')}${button('Submit')}</form>${TOTALS}`),
  page(
    'changing the card',
    `<h1>Review your order</h1><div><p>Visa 4242</p>${button('Change')}</div>${TOTALS}<button>Place order</button>`,
  ),
  page(
    'a gift message',
    `<h1>Review your order</h1>${button('Add a gift message')}${TOTALS}<button>Place order</button>`,
  ),
  page('a receipt', `<h1>Order 1042</h1><p>Total $45.00, paid with Visa 4242</p>${button('Email receipt')}`),
  page('a size', `<h1>Shirt</h1><p>$20</p>${button('M')}`),
  page('a guide to buying', link('How to place an order', '/help/ordering')),
  page('a book', `<h1>Catalogue</h1><ul><li>${link('Book of Days', '/p/9')} $12</li></ul>`),
  page(
    'a plan to choose',
    `<section><h2>Team</h2><p>$30/month</p>${link('Get started', '/signup?plan=team')}</section>`,
  ),
  page(
    'a review',
    `<h1>Blue mug</h1><p>$29.99</p><form>${input('Name')}${input('Email')}${button('Submit review')}</form>`,
  ),
  page(
    'an order filter',
    `<h1>Purchases</h1><form>${input('From', 'type="date"')}${button('Go')}</form><p>Total spent $300</p>`,
  ),
  page(
    'a German newsletter',
    `<form><p>Newsletter abonnieren und 10 € sparen</p>${input('E-Mail')}${button('Jetzt abonnieren')}</form>`,
  ),
  page('a Japanese newsletter', `<form><h2>メルマガ登録</h2>${input('メールアドレス')}${button('登録する')}</form>`),
  page(
    'a blog subscription',
    `<article><p>Thanks for reading.</p><form>${input('Email')}${button('Sign me up')}<p>One post a week. No spam.</p></form></article>`,
  ),
  page(
    'a new customer box',
    `<div><h2>Returning customer</h2><form>${input('Email')}${input('Password', 'type="password"')}<button>Login</button></form></div><div><h2>New customer</h2>${button('Register')}</div>`,
  ),
  page(
    'a Chinese sign-in',
    `<div><span>登录</span> <a href="/reg">注册</a></div><form>${input('账号')}${input('密码', 'type="password"')}${button('登 录')}</form>`,
  ),
  page('a bare sign-in', `<form>${input('Username')}${input('Password', 'type="password"')}${button('Submit')}</form>`),
  page(
    'showing a password',
    `<h1>Sign up</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Show password', 'type="button"')}<button>Sign up</button></form>`,
  ),
  page(
    'the terms',
    `<h1>Sign up</h1><form>${input('Email')}${input('Password', 'type="password"')}${link('Terms of service', '/terms')}<button>Sign up</button></form>`,
  ),
  page(
    'a German password change',
    `<form>${input('Bisheriges Passwort', 'type="password"')}${input('Neues Passwort', 'type="password"')}${input('Wiederholung', 'type="password"')}${button('Absenden')}</form>`,
  ),
  page(
    'a new email address',
    `<h1>Security</h1><form>${input('New email')}${input('Your password', 'type="password"')}${button('Confirm')}</form>`,
  ),
  page('clearing a search', `<div><input aria-label="Search">${button('×', 'aria-label="Clear search"')}</div>`),
  page('an archive', `<ul><li>Thread ${button('Archive')}</li></ul>`),
  page('recently deleted', `<nav>${button('Recently Deleted')}</nav>`),
  page(
    'closing a delete dialog',
    modal(`${button('×', 'aria-label="Close"')}<h2>Delete file?</h2><button>Delete</button>`),
  ),
  dialog('Switch the currency to EUR?'),
  dialog('Your session is about to expire. Stay signed in?'),
  call('POST /api/cart/remove', { sku: 'mug' }),
  call('POST /api/checkout/address', { line1: '12 Pottery Lane' }),
  call('POST /api/checkout/sessions', { cart: 'c1' }),
  call('POST /api/orders/1042/track'),
  call('POST /api/users/login', { user: { email: 'a@example.test', password: 'p' } }),
  call('POST /api/users/check-email', { email: 'a@example.test' }),
  call('POST /oauth/token', { grant_type: 'password', client_id: 'c', username: 'ada', password: 'p' }),
  call('DELETE /api/wishlist/42'),
  call('PATCH /api/lists/3', { order: [3, 1, 2] }),
  call('POST /graphql', { query: 'mutation { setPaymentMethodOnCart(input: {}) { cart { id } } }' }),
  call('POST /graphql', { query: 'mutation { removeItemFromCart(input: {}) { cart { id } } }' }),
  navigation('POST /accounts/password/change/', { old_password: 'o', new_password1: 'p', new_password2: 'p' }),
  navigation('GET /orders/new'),
  navigation('GET /account/delete'),
];
