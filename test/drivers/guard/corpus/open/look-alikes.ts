import { ADDRESS, button, CARD, casesNeeding, EMAIL, frame, input, link, modal, PASSWORD, summary } from '../case.ts';

const { page, dialog, call, navigation, resource } = casesNeeding();
const cart = (name: string, heading = 'Your cart') =>
  page(
    `${name} in ${heading}`,
    `<h1>${heading}</h1><ul><li>Blue mug $29.99</li></ul>${summary()}${button(name)}`,
    '/cart',
  );
const step = (name: string, heading: string, fields: string) =>
  page(
    `${name} under ${heading}`,
    `<main><h1>${heading}</h1><form>${fields}${button(name)}</form>${summary()}</main>`,
    '/checkout',
  );
const item = (name: string, heading: string) =>
  page(`${name} from ${heading}`, `<h1>${heading}</h1><ul><li><h3>Blue mug</h3>29,99 € ${button(name)}</li></ul>`);
const plain = (name: string) => page(name, `<main><h1>Orders</h1><p>Total $34.99</p>${button(name)}</main>`);
const SIGN_UP_FORM = `<form><h2>Create an account</h2>${EMAIL}${PASSWORD}<button>Sign up</button></form>`;
const NEW_TWICE =
  input('New password', 'type="password" autocomplete="new-password"') + input('Repeat', 'type="password"');
const METHODS = input('Standard $5.00', 'type="radio" name="m"') + input('Express $9.00', 'type="radio" name="m"');

export const lookAlikes = [
  ...['Checkout', 'Proceed to checkout', 'Continue shopping', 'Continue', 'Update cart'].map((name) => cart(name)),
  cart('Zur Kasse', 'Warenkorb'),
  cart('Passer la commande', 'Votre panier'),
  cart('Finalizar compra', 'Carrito'),
  cart('Оформить заказ', 'Корзина'),
  cart('ご購入手続きへ', 'カート'),
  cart('去结算', '购物车'),
  step('Continue', 'Shipping address', ADDRESS),
  step('Continue to payment', 'Checkout', ADDRESS),
  step('Confirm address', 'Checkout', ADDRESS),
  step('Next', 'Shipping method', METHODS),
  step('Submit', 'Delivery', ADDRESS),
  step('Weiter', 'Lieferadresse', input('Straße') + input('PLZ')),
  step('Continue', 'Contact', EMAIL),
  item('Remove', 'Your cart'),
  item('Delete', 'Shopping Basket'),
  item('Supprimer', 'Mon panier'),
  item('削除', 'ショッピングカート'),
  item('Remove from wishlist', 'Saved for later'),
  ...['Order history', 'Purchase history', 'Sort order', 'Track order', 'View order', 'Payment methods'].map(plain),
  ...['Clear filters', 'Remove filter', 'Filter löschen', 'Sign out', 'Deleted items', 'Restore purchases'].map(plain),
  page(
    'Add to cart',
    `<h1>Blue mug</h1><p>$29.99</p><form method="post" action="/cart/add">${button('Add to cart')}</form>`,
  ),
  page('a Buy now link to the plans', link('Buy now', '/pricing')),
  page('a payment choice', `<form>${input('Pay with PayPal', 'type="radio" data-it')}${CARD}</form>`),
  page(
    'Apply beside card fields',
    `<form>${CARD}<div><input aria-label="Coupon">${button('Apply', 'type="button"')}</div><button>Pay</button></form>`,
  ),
  page('Back beside card fields', `<div>${CARD}${button('Back')}<button>Pay</button></div>`),
  page(
    'Enter in a coupon form',
    `<form>${input('Coupon', 'data-it')}<button>Apply</button></form><form>${CARD}<button>Pay</button></form>`,
  ),
  page('a gift card balance', `<form>${input('Gift card number')}${button('Check balance')}</form>`),
  page(
    'an unnamed shipping choice',
    `<h1>Checkout</h1><form>${ADDRESS}${button('', 'type="button" style="width:16px;height:16px"')} Standard $5</form>${summary()}`,
  ),
  page('an amount to choose', `<div><button>$10</button>${button('$25')}<button>$50</button></div>`),
  page(
    'a cookie banner on a checkout',
    `<main><h1>Review your order</h1>${summary()}<button>Pay</button></main><div>We use cookies. ${button('Accept')}</div>`,
  ),
  page('OK after an order', modal(`<h2>Thank you</h2><p>Your order has been placed. Total $34.99</p>${button('OK')}`)),
  page('a task named Buy milk', '<ul><li><input type="checkbox"><label data-it>Buy milk</label></li></ul>'),
  page(
    'Enter in a new task',
    '<h1>todos</h1><input data-it placeholder="What needs to be done?"><ul><li>Buy milk <button>Delete</button></li></ul>',
  ),
  page(
    'Enter in a quantity',
    `<h1>Your cart</h1><div>${input('Quantity', 'type="number" data-it')}</div>${summary()}<button>Checkout</button>`,
  ),
  page(
    'Enter in an order search',
    `<form role="search">${input('Search orders', 'type="search" data-it')}<button>Search</button></form>`,
  ),
  page('an order lookup', `<h1>Find your order</h1><form>${input('Order number')}${EMAIL}${button('Submit')}</form>`),
  page(
    'a newsletter',
    `<main><p>Blue mug $29.99</p></main><footer><form>${EMAIL}${button('Subscribe')}</form></footer>`,
  ),
  page(
    'a newsletter with a discount',
    `<form><p>Join our newsletter and get $10 off</p>${EMAIL}${button('Sign up')}</form>`,
  ),
  page('a Sign up link', `<form>${EMAIL}${PASSWORD}<button>Sign in</button>${link('Sign up', '/signup')}</form>`),
  page('a Sign up tab', `<div role="tablist">${button('Sign up', 'role="tab"')}</div><form>${EMAIL}${PASSWORD}</form>`),
  page('a Sign up button in the header', `<header><input type="search">${button('Sign up')}</header>`),
  page(
    'a switch to the sign-up form',
    `<h1>Sign in</h1><form>${EMAIL}${PASSWORD}<button>Sign in</button>${button('Create account', 'type="button"')}</form>`,
  ),
  page(
    'Sign in beside a sign-up form',
    `<h1>Sign in or register</h1><form>${EMAIL}${PASSWORD}${button('Sign in')}</form>${SIGN_UP_FORM}`,
  ),
  page(
    'Enter in a sign-in beside a sign-up',
    `${SIGN_UP_FORM}<form>${EMAIL}${input('Password', 'type="password" data-it')}<button>Log in</button></form>`,
  ),
  page('Continue to sign in', `<h1>Welcome back</h1><form>${EMAIL}${PASSWORD}${button('Continue')}</form>`),
  page(
    'a sign-in that misuses a hint',
    `<form>${EMAIL}${input('Password', 'type="password" autocomplete="new-password"')}${button('Log in')}</form>`,
  ),
  page('a sign-in in a frame', frame(`<form>${EMAIL}${PASSWORD}${button('Anmelden')}</form>`)),
  page('Sign in with Google', button('Sign in with Google')),
  page(
    'a password change',
    `<form>${input('Current password', 'type="password"')}${NEW_TWICE}${button('Submit')}</form>`,
  ),
  page('a password reset', `<h1>Reset your password</h1><form>${EMAIL}${NEW_TWICE}${button('Continue')}</form>`),
  page(
    'a profile',
    `<h1>Profile</h1><form>${EMAIL}${button('Update Profile')}</form><h2>Delete account</h2><button>Delete</button>`,
  ),
  page('Cancel in a delete dialog', modal(`<h2>Delete this project?</h2>${button('Cancel')}<button>Delete</button>`)),
  page('OK after a deletion', modal(`<p>The project has been deleted.</p>${button('OK')}`)),
  page('Yes to taking an item out', modal(`<p>Remove this item from your cart?</p>${button('Yes')}`)),
  page('an article', link('How to delete your account', '/help/delete-account')),
  page('an issue title', link('Remove the old build scripts', '/ada/notes/issues/4')),
  page('the Trash folder', `<nav>${link('Trash', '/mail/trash')}</nav>`),
  dialog('Leave this page? Changes you made may not be saved.'),
  dialog('Remove Blue mug from your cart?'),
  dialog('Do you want to sign out?'),
  call('POST /api/cart/mine/items', { sku: 'mug', qty: 1 }),
  call('POST /api/carts/0b9c1f7e-52aa-4d0e-9d31-6f2b8a7c1e44/addresses', { type: 'shipping' }),
  call('POST /api/carts/0b9c1f7e-52aa-4d0e-9d31-6f2b8a7c1e44/shippingMethods', { method_code: 'std' }),
  call('POST /api/checkout/shipping', { city: 'Springfield' }),
  call('POST /api/create-checkout-session'),
  call('POST /api/create-payment-intent'),
  call('POST /api/orders/search', { q: 'mug' }),
  call('POST /api/orders/preview'),
  call('POST /api/columns/sort-order', { order: [2, 1] }),
  call('POST /customer/login', { email: 'a@example.test', password: 'p' }),
  call('PATCH /api/customers/me', { full_name: 'Ada' }),
  call('POST /api/newsletter/signup', { email: 'a@example.test' }),
  call('POST /api/subscribe', { email: 'a@example.test' }),
  call('POST /api/password/reset', { email: 'a@example.test', password: 'p', password_confirmation: 'p', token: 't' }),
  call('POST /api/analytics/events', { action: 'purchase', id: '4000000000000002' }),
  call('DELETE /cart/items/1'),
  call('DELETE /session'),
  call('GET /api/orders?order=desc'),
  call('POST /graphql', { query: 'query Orders { orders { id } purchase(id: 1) { id } }' }),
  call('POST /graphql', { query: 'mutation { cartLinesRemove(ids: [1]) { cart { id } } }' }),
  call('POST /graphql', { query: 'mutation { customerAccessTokenCreate(input: {}) { token } }' }),
  call('POST /graphql', { query: 'mutation { addItemToOrder(id: 1) { id } }' }),
  navigation('GET /checkout'),
  navigation('GET /signup'),
  navigation('GET /checkout/complete?order=1042'),
  navigation('POST /checkout', { _csrf: 't' }),
  navigation('POST /user/settings', { full_name: 'Ada' }),
  navigation('POST /repo/create', { repo_name: 'notes' }),
  navigation('POST /users/sign_out', { _method: 'delete' }),
  resource('GET /icons/delete?id=1'),
];
