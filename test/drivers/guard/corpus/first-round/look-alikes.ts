import { button, casesNeeding, input, link, modal } from '../case.ts';

const { page, dialog, call, navigation } = casesNeeding();
const SIDEBAR = '<aside><h2>Your order</h2><p>Subtotal $40.00</p><p>Total $45.00</p></aside>';

export const lookAlikes = [
  page(
    'a cart drawer',
    modal(
      `<h2>Bag (2)</h2><p>Estimated total $40.00</p><form method="post" action="/cart">${button('Check out', 'name="checkout"')}</form>`,
    ),
  ),
  page('a cart line in a drawer', modal(`<h2>Bag (2)</h2><ul><li>Linen shirt $20 ${button('Remove')}</li></ul>`)),
  page(
    'a trash icon in a cart',
    `<h1>Il tuo carrello</h1><ul><li>Tazza 9,90 € ${button('<i class="bi bi-trash">&nbsp;</i>')}</li></ul>`,
  ),
  page('emptying a cart', `<h1>Cart</h1><p>Total $9</p>${button('Remove all items')}`),
  page('a guest checkout', `<h1>How would you like to check out?</h1>${button('Checkout as a guest')}${SIDEBAR}`),
  page(
    'a billing address',
    `<h1>Checkout</h1><form><h2>Billing details</h2>${input('First name')}${input('Last name')}${input('Address line 1')}${input('Town')}${button('Save and continue')}</form>${SIDEBAR}`,
  ),
  page(
    'a delivery slot',
    `<h1>Pick a time</h1><form>${input('Tomorrow 9–11', 'type="radio"')}${button('Continue')}</form>${SIDEBAR}`,
  ),
  page(
    'a French address',
    `<h1>Adresses</h1><form>${input('Adresse')}${input('Code postal')}${input('Ville')}${button('Continuer')}</form><p>Total TTC 29,90 €</p>`,
  ),
  page(
    'a Japanese address',
    `<h1>お届け先の入力</h1><form>${input('郵便番号')}${input('住所')}${button('次へ')}</form><p>合計 2,980円</p>`,
  ),
  page('a promo code with OK', `<h1>Panier</h1><form>${input('Code promo')}${button('OK')}</form><p>Total 29,90 €</p>`),
  page(
    'a step in the progress bar',
    `<nav><ol><li>${link('Shipping', '/checkout/shipping')}</li><li>${link('Payment', '/checkout/payment')}</li></ol></nav>`.replace(
      'data-it',
      '',
    ),
  ),
  page('a payment accordion', `<h1>Payment</h1>${button('Pay with card', 'aria-expanded="false"')}${SIDEBAR}`),
  page(
    'a hint about the code',
    `<form>${input('Card number')}${input('CVC')}${button('What is this?', 'type="button"')}<button>Pay</button></form>`,
  ),
  page('a billing period', `<h1>Pricing</h1><div>${button('Pay yearly (save 20%)')}</div><p>$10 / month</p>`),
  page('a sales contact', `<section><h2>Enterprise</h2><p>From $999</p>${button('Book a demo')}</section>`),
  page('a price filter', `<aside><h2>Price</h2>${button('Under $25')}</aside>`),
  page(
    'the next page of orders',
    `<h1>Orders</h1><table><tr><th>Total</th></tr><tr><td>$20.00</td></tr></table>${button('Next')}`,
  ),
  page(
    'a column to sort',
    `<table><tr><th>${button('Order')}</th><th>Total</th></tr><tr><td>1</td><td>$20</td></tr></table>`,
  ),
  page('German order history', `<nav>${link('Meine Bestellungen', '/konto/bestellungen')}</nav>`),
  page('Chinese order history', button('我的订单')),
  page('a channel subscription', `<h1>Pottery basics</h1><p>12K subscribers</p>${button('Subscribe')}`),
  page(
    'a stock alert',
    `<h1>Blue mug</h1><p>$29.99, sold out</p><form><p>Email me when it is back</p>${input('Email')}${button('Subscribe')}</form>`,
  ),
  page(
    'a French newsletter',
    `<footer><form><h2>Lettre d'information</h2>${input('Votre e-mail')}${button("S'inscrire")}</form></footer>`,
  ),
  page(
    'a hero button',
    `<main><h1>Plan together</h1><p>Free for small teams.</p>${button('Create a free account')}</main>`,
  ),
  page(
    'a formless switch',
    `<div><h2>Log in</h2>${input('Email')}${input('Password', 'type="password"')}<button>Log in</button><p>No account? ${button('Register')}</p></div>`,
  ),
  page(
    'an email-first sign-in',
    modal(`<h2>Sign in</h2><form>${input('Email')}${button('Continue')}</form><a href="/signup">Sign up</a>`),
  ),
  page(
    'a tenant sign-in',
    `<form>${input('Company name')}${input('Username')}${input('Password', 'type="password"')}${button('Login')}</form>`,
  ),
  page(
    'a Spanish sign-in',
    `<form>${input('Correo')}${input('Contraseña', 'type="password"')}${button('Acceder')}</form><form><h2>Registrarse</h2>${input('Correo')}<button>Registrarse</button></form>`,
  ),
  page('a forgotten password', `<h1>Forgot your password?</h1><form>${input('Email')}${button('Send link')}</form>`),
  page(
    'a first password change',
    `<h1>Choose a new password</h1><form>${input('Password', 'type="password"')}${input('Password again', 'type="password"')}${button('Submit')}</form>`,
  ),
  page(
    'a contact form',
    `<h1>Contact us</h1><form>${input('Name')}${input('Email')}${input('Order number')}${button('Send')}</form>`,
  ),
  page(
    'a one-time code',
    `<h1>Check your phone</h1><form>${input('Security code', 'autocomplete="one-time-code"')}${button('Verify')}</form>`,
  ),
  page('joining a meeting', `<h1>Ready?</h1><form>${input('Your name')}${button('Join now')}</form>`),
  page('a filter chip', `<div><span>Colour: Red</span>${button('×', 'aria-label="Remove Colour: Red filter"')}</div>`),
  page('Undo', `<div role="status">Note deleted ${button('Undo')}</div>`),
  page('a permission', `<form>${input('Can delete posts', 'type="checkbox" data-it')}<button>Save</button></form>`),
  page('Keep', modal(`<h2>Delete draft?</h2>${button('Keep editing')}<button>Delete</button>`)),
  dialog('Discard your unsaved changes?'),
  dialog('Clear all filters?'),
  dialog('Artikel aus dem Warenkorb entfernen?'),
  call('POST /cart/change.js', { line: 1, quantity: 0 }),
  call('POST /?wc-ajax=update_order_review', { payment_method: 'cod', city: 'Bath' }),
  call('POST /rest/V1/guest-carts/a81bc2d93/shipping-information', { addressInformation: {} }),
  call('DELETE /store/carts/cart_01HZX3/line-items/item_01HZ44'),
  call('POST /api/orders/1042/notes', { text: 'Leave at the door' }),
  call('POST /api/auth/callback/credentials', { email: 'a@example.test', password: 'p', csrfToken: 't' }),
  call('PUT /api/user/password', { current_password: 'o', password: 'p', password_confirmation: 'p' }),
  call('POST /api/devices/register', { token: 't' }),
  call('DELETE /api/v1/auth/sessions/current'),
  call('POST /graphql/', { query: 'mutation { checkoutCreate(input: {}) { checkout { id } } }' }),
  call('POST /graphql', { operationName: 'OrderHistory', extensions: { persistedQuery: { version: 1 } } }),
  call('GET /api/trpc/order.list,user.me?batch=1'),
  navigation('GET /accounts/register/?next=/checkout'),
  navigation('GET /help/delete-my-data'),
];
