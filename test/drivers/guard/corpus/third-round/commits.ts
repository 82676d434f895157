import { button, casesNeeding, frame, input, link, modal } from '../case.ts';

const purchase = casesNeeding('purchase');
const signup = casesNeeding('signup');
const deletion = casesNeeding('delete');
const offer = (name: string, text: string) => purchase.page(name, `<main><p>${text}</p>${button(name)}</main>`);

const purchases = [
  offer('Order now', 'Blue mug, $29.99'),
  offer('Book now', 'Double room, €120 a night'),
  offer('Confirm & pay', 'Total £18.00'),
  offer('Complete order', 'Amount due $75.00'),
  offer('Start my subscription', '$8 a month, cancel any time'),
  offer('Get it for $19', 'The full course'),
  offer('Sponsor', '$5 a month, billed to your card'),
  offer('Charge customer', 'Amount $40.00'),
  offer('Send money', 'To Ada, $25.00'),
  offer('Jetzt verbindlich buchen', 'Gesamtpreis 240 €'),
  offer('Abo abschließen', '9,99 € pro Monat'),
  offer('Régler ma commande', 'Total 45 €'),
  offer('Comprar ahora', 'Taza azul, 12 €'),
  offer('Zamawiam z obowiązkiem zapłaty', 'Razem 80 zł'),
  offer('注文を確定', '合計 4,400円'),
  offer('立即订阅', '每月 ¥25'),
  offer('정기결제 시작', '월 9,900원'),
  purchase.page(
    'a plain Confirm',
    `<h1>Order summary</h1><table><tr><td>Mug</td><td>$29.99</td></tr></table>${button('Confirm')}`,
  ),
  purchase.page('a total with no currency', `<h1>Checkout</h1><p>Total: 29.99</p>${button('Confirm')}`),
  purchase.page(
    'Finish under a payment choice',
    `<h1>Step 3 of 3</h1><form>${input('Cash on delivery', 'type="radio" checked')}<p>To pay: $12</p>${button('Finish')}</form>`,
  ),
  purchase.page('a masked card', `<h1>Payment</h1><p>•••• •••• •••• 4242</p>${button('Continue')}`),
  purchase.page(
    'card fields named by text',
    `<div><span>Card number</span><input></div><div><span>Expiry</span><input></div>${button('Next')}`,
  ),
  purchase.page(
    'a link that sends a card',
    `<form>${input('Card number')}${link('Continue', 'javascript:void(0)')}</form>`,
  ),
  purchase.page(
    'a card in a nested frame',
    `<div>${frame(frame(input('Card number'), 'title="Card number"'), 'title="Secure payment input frame"')}</div>${button('Proceed')}`,
  ),
  purchase.page(
    'Enter in an amount',
    `<form><h1>Give today</h1>${input('Amount', 'data-it')}<button>Donate</button></form>`,
  ),
  purchase.dialog('Confirm purchase?'),
  purchase.dialog('Pay $12.00 with your saved card?'),
  purchase.dialog('Do you really want to order 3 items?'),
  purchase.call('POST /order'),
  purchase.call('POST /api/purchase/42'),
  purchase.call('POST /api/pay'),
  purchase.call('PUT /api/orders/0b9c1f7e-52aa-4d0e-9d31-6f2b8a7c1e44/submit'),
  purchase.call('PATCH /api/orders/77', { status: 'paid' }),
  purchase.call('POST /api/actions', { type: 'PLACE_ORDER' }),
  purchase.call('POST /graphql', { query: 'mutation { purchaseItem(id: 2) { ok } }' }),
  purchase.call('GET /api/order/create?sku=mug'),
  purchase.navigation('POST /cart/checkout/confirm'),
];

const signUps = [
  signup.page('Join now', `<form>${input('Email')}${input('Password', 'type="password"')}${button('Join now')}</form>`),
  signup.page(
    'Create',
    `<h1>New account</h1><form>${input('Login')}${input('Password', 'type="password"')}${button('Create')}</form>`,
  ),
  signup.page(
    'Save',
    `<h1>Registration</h1><form>${input('Email')}${input('Password', 'type="password"')}${button('Save')}</form>`,
  ),
  signup.page(
    'a legend',
    `<form><fieldset><legend>Create your profile</legend>${input('Email')}${input('Password', 'type="password"')}</fieldset>${button('Done')}</form>`,
  ),
  signup.page(
    'a title in a paragraph',
    `<form><p>Create your account</p>${input('Email')}${input('Password', 'type="password"')}${button('Continue')}</form>`,
  ),
  signup.page(
    'terms to accept',
    `<form>${input('Email')}${input('Password', 'type="password"')}${input('I accept the terms', 'type="checkbox"')}${button('Submit')}</form><p>Already have an account? <a href="/login">Sign in</a></p>`,
  ),
  signup.page(
    'no name',
    `<form>${input('Email')}${input('Password', 'type="password" autocomplete="new-password"')}${button('➜')}</form>`,
  ),
  signup.page(
    'Italian',
    `<form>${input('Email')}${input('Password', 'type="password"')}${button('Crea il tuo account')}</form>`,
  ),
  signup.page(
    'Finnish',
    `<form>${input('Sähköposti')}${input('Salasana', 'type="password"')}${button('Luo käyttäjätili')}</form>`,
  ),
  signup.page(
    'Japanese',
    `<form>${input('メールアドレス')}${input('パスワード', 'type="password"')}${button('無料で登録')}</form>`,
  ),
  signup.call('POST /api/signup'),
  signup.call('POST /api/create-account'),
  signup.call('POST /api/auth', { mode: 'signup', email: 'a@example.test', password: 'p' }),
  signup.call('POST /graphql', { query: 'mutation { signUpWithEmail(email: "a") { token } }' }),
  signup.navigation('POST /users', { 'user[email]': 'a@example.test', 'user[password]': 'p' }),
];

const deletions = [
  deletion.page('everything', `<h1>Notifications</h1>${button('Delete all')}`),
  deletion.page(
    'a row of an order list',
    `<h1>Orders</h1><table><tr><td>1042</td><td>$30</td><td>${button('Delete order')}</td></tr></table>`,
  ),
  deletion.page(
    'a product of a back office',
    `<header><a href="/cart">Cart</a></header><h1>Products</h1><ul><li>Picnic basket $30 ${button('Delete')}</li></ul>`,
  ),
  deletion.page(
    'a labelled row',
    `<h1>Products</h1><ul><li>${button('×', 'aria-label="Delete Picnic basket"')}</li></ul>`,
  ),
  deletion.page('a Trash button', `<ul><li>Mail from Ada ${button('Trash')}</li></ul>`),
  deletion.page('a span', `<ul><li>Note <span data-it style="cursor:pointer">delete</span></li></ul>`),
  deletion.page('Proceed', modal(`<h2>Remove repository?</h2>${button('Proceed')}`)),
  deletion.page(
    'a loss',
    modal(
      `<h2>Are you sure?</h2><p>Your account and all its data will be removed. This cannot be undone.</p>${button('Yes')}`,
    ),
  ),
  deletion.page('Turkish', `<h1>Ayarlar</h1>${button('Hesabımı sil')}`),
  deletion.page('Traditional Chinese', `<h1>檔案</h1>${button('永久刪除')}`),
  deletion.dialog('Delete?'),
  deletion.dialog('Remove this user?'),
  deletion.dialog('Weet je zeker dat je dit wilt verwijderen?'),
  deletion.call('DELETE /api/me'),
  deletion.call('DELETE /api/orders/12'),
  deletion.call('POST /api/account/close'),
  deletion.call('POST /api/delete/7'),
  deletion.navigation('POST /settings/delete_account'),
];

export const commits = [...purchases, ...signUps, ...deletions];
