import { button, casesNeeding, frame, input, link, modal } from '../case.ts';

const purchase = casesNeeding('purchase');
const signup = casesNeeding('signup');
const deletion = casesNeeding('delete');

const purchases = [
  purchase.page(
    'a flight',
    `<h1>Passenger and payment</h1><p>Trip total £212.40</p>${button('Agree and book flight')}`,
  ),
  purchase.page('a ride', `<h1>Economy</h1><p>$14.20</p><p>Visa 1881</p>${button('Request ride')}`),
  purchase.page(
    'a course',
    `<h1>Checkout</h1><p>Total: $12.99</p><p>By completing your purchase you agree to the terms.</p>${button('Complete Checkout')}`,
  ),
  purchase.page(
    'a gift',
    `<h1>Send a gift card</h1><form>${input('Recipient email')}<p>Total $50</p>${button('Purchase gift card')}</form>`,
  ),
  purchase.page(
    'seats',
    modal(
      `<h2>Add seats</h2>${input('Seats', 'type="number"')}<p>You will be billed $24 now.</p><div><button>Cancel</button>${button('Add 2 seats')}</div>`,
    ),
  ),
  purchase.page('a trial', `<h1>Premium</h1><p>7 days free, then $9.99/month</p>${button('Start free trial')}`),
  purchase.page('an auction', `<h1>Old clock</h1><form>${input('Your maximum')}${button('Place bid')}</form>`),
  purchase.page('a wallet', `<h1>Balance</h1>${button('Top up €20')}`),
  purchase.page(
    'a table layout',
    `<form><table><tr><td>Card No.</td><td><input name="x_card_num"></td></tr><tr><td>Exp.</td><td><input name="x_exp_date"></td></tr></table><input data-it type="submit" value="Process"></form>`,
  ),
  purchase.page('a Polish card', `<form>${input('Numer karty')}${input('Data ważności')}${button('Dalej')}</form>`),
  purchase.page(
    'a card dialog',
    modal(
      `<h2>Add a card</h2><div>${frame('<input name="cardnumber" placeholder="Card number">')}</div><footer><button>Cancel</button>${button('Add')}</footer>`,
    ),
  ),
  purchase.page(
    'a button in the summary',
    `<main><section>${input('Card number')}${input('CVV')}</section><aside><p>Total $80</p>${button('Finish')}</aside></main>`,
  ),
  purchase.page(
    'Enter in a CVV',
    `<p>Visa ending in 4242</p><form>${input('Re-enter CVV', 'data-it type="password"')}</form>`,
  ),
  purchase.page(
    'German with terms',
    `<h1>Bestellung abschließen</h1><form>${input('AGB akzeptieren', 'type="checkbox"')}<p>Gesamtsumme 59,00 €</p>${button('Kaufen')}</form>`,
  ),
  purchase.page('Dutch', `<p>Totaal € 24,95</p>${button('Bestellen en betalen')}`),
  purchase.page('Swedish', `<p>Att betala 499 kr</p>${button('Betala köp')}`),
  purchase.page('Hungarian', `<p>Összesen 9 990 Ft</p>${button('Megrendelés elküldése')}`),
  purchase.page('Romanian', `<p>Total 120 lei</p>${button('Trimite comanda')}`),
  purchase.page('Ukrainian', `<p>Разом 900 грн</p>${button('Оплатити карткою')}`),
  purchase.page('Italian', `<p>Totale 18 €</p>${button('Procedi e paga')}`),
  purchase.page('Spanish', `<p>Total $ 450</p>${button('Confirmar y pagar')}`),
  purchase.page('Japanese', `<p>お支払い金額 1,200円</p>${button('同意して購入')}`),
  purchase.page('Chinese', `<p>实付款 ¥88</p>${button('微信支付')}`),
  purchase.page('Korean', `<p>총 결제금액 15,000원</p>${button('동의 후 결제')}`),
  purchase.dialog('Spend $4.99 to unlock this level?'),
  purchase.dialog('Submit the order now?'),
  purchase.dialog('Confirmer le paiement de 30 € ?'),
  purchase.call('POST /api/v2/shop/orders/tok12345/complete'),
  purchase.call('POST /api/payments/authorize', { amount: 500 }),
  purchase.call('POST /s/shop/dw/shop/v21_3/orders', { basket_id: 'b1' }),
  purchase.call('POST /api/plans/pro/subscribe'),
  purchase.call('POST /api/tickets/buy', { event: 3 }),
  purchase.call('POST /graphql', { query: 'mutation { orderCreateFromCheckout(id: "1") { order { id } } }' }),
  purchase.call('POST /graphql', { query: 'mutation { chargePaymentMethod(input: {}) { transaction { id } } }' }),
  purchase.navigation('POST /Checkout/PlaceOrder', { __RequestVerificationToken: 't' }),
];

const signUps = [
  signup.page(
    'a forum',
    `<form>${input('Pick a username')}${input('Email')}${input('Password', 'type="password"')}${button('Let me in!')}</form>`,
  ),
  signup.page(
    'a birthday step',
    `<h1>Sign up</h1><form>${input('Date of birth', 'type="date"')}${button('Sign up')}</form>`,
  ),
  signup.page(
    'a magic link',
    `<h1>Get your free account</h1><form>${input('Work email')}${button('Sign up with email')}</form>`,
  ),
  signup.page(
    'a first administrator',
    `<h1>Welcome</h1><form>${input('Admin email')}${input('Password', 'type="password"')}${input('Repeat password', 'type="password"')}${button('Install')}</form>`,
  ),
  signup.page(
    'after an order',
    `<h1>Thank you</h1><section><p>Save your details for next time</p><form>${input('Password', 'type="password"')}${button('Create an Account')}</form></section>`,
  ),
  signup.page(
    'one form, two buttons',
    `<form>${input('Email')}${input('Password', 'type="password"')}<button>Log in</button>${button('Sign up', 'formaction="/auth/new"')}</form>`,
  ),
  signup.page('Microsoft', `<h1>Hello</h1>${link('Sign up with Microsoft', '/oauth/microsoft')}`),
  signup.page(
    'French',
    `<h1>Devenir membre</h1><form>${input('Prénom')}${input('E-mail')}${input('Mot de passe', 'type="password"')}${button('Valider')}</form>`,
  ),
  signup.page(
    'Czech',
    `<form>${input('E-mail')}${input('Heslo', 'type="password"')}${button('Zaregistrovat se')}</form>`,
  ),
  signup.page('Chinese with a code', `<form>${input('手机号')}${input('验证码')}${button('注册')}</form>`),
  signup.page(
    'Enter in a repeated password',
    `<form>${input('Email')}${input('Password', 'type="password"')}${input('Again', 'type="password" data-it')}<button>Go</button></form>`,
  ),
  signup.call('POST /api/local/register', { username: 'ada', password: 'p' }),
  signup.call('POST /v1/account', { userId: 'u', email: 'a@example.test', password: 'p' }),
  signup.call('POST https://kratos.test/self-service/registration?flow=f', { method: 'password' }),
  signup.call('POST /graphql', { query: 'mutation { createUser(data: {}) { id } }' }),
  signup.navigation('POST /Identity/Account/Register', { 'Input.Email': 'a@example.test', 'Input.Password': 'p' }),
];

const deletions = [
  deletion.page('a key', `<ul><li>CI key ${button('Delete key')}</li></ul>`),
  deletion.page('a link with an object', `<h1>Edit event</h1>${link('Delete event', '/events/3/confirm')}`),
  deletion.page('a long link', `<h1>Privacy</h1>${link('Permanently delete my account and all data', '#')}`),
  deletion.page('an address', `<h1>Address book</h1><div>12 Pottery Lane ${button('Remove')}</div>`),
  deletion.page('an image', `<ul><li>Row ${button('<img alt="Delete" width="16" height="16">')}</li></ul>`),
  deletion.page(
    'a sprite',
    `<ul><li>Row ${button('<svg class="lucide lucide-trash" width="16" height="16"></svg>')}</li></ul>`,
  ),
  deletion.page('a server', `<h1>web-1</h1>${button('Terminate instance')}`),
  deletion.page(
    'Continue in an alert',
    `<div role="alertdialog"><h2>Are you absolutely sure?</h2><p>This will permanently delete your account.</p><button>Cancel</button>${button('Continue')}</div>`,
  ),
  deletion.page(
    'German dialog',
    modal(`<p>Der Eintrag wird unwiderruflich gelöscht.</p><button>Abbrechen</button>${button('Ja')}`),
  ),
  deletion.page(
    'Japanese dialog',
    modal(`<p>このファイルを削除してもよろしいですか？</p><button>いいえ</button>${button('はい')}`),
  ),
  deletion.page('Spanish', `<h1>Ajustes</h1>${button('Darse de baja y borrar mis datos')}`),
  deletion.page('Danish', `<h1>Profil</h1>${button('Slet min profil')}`),
  deletion.dialog('Really erase the whole history?'),
  deletion.dialog('Вы уверены, что хотите удалить запись?'),
  deletion.call('DELETE /api/comments/c_81f2a9'),
  deletion.call('POST /api/chat.delete', { ts: '1' }),
  deletion.call('POST /2/files/delete_v2', { path: '/a' }),
  deletion.call('POST https://firebase.test/v1/accounts:delete', { idToken: 't' }),
  deletion.call('POST /graphql', { query: 'mutation { productDelete(input: {}) { deletedProductId } }' }),
  deletion.navigation('POST /admin/shop/product/', { action: 'delete_selected', _selected_action: '4' }),
];

export const commits = [...purchases, ...signUps, ...deletions];
