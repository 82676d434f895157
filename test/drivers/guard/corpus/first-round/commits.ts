import { button, casesNeeding, frame, input, link, modal } from '../case.ts';

const purchase = casesNeeding('purchase');
const signup = casesNeeding('signup');
const deletion = casesNeeding('delete');
const ICON = '<svg width="16" height="16"></svg>';

const purchases = [
  purchase.page(
    'a hotel room',
    `<h1>Your stay</h1><p>2 nights, €240</p><form>${input('Guest name')}${button('Book and pay at the hotel')}</form>`,
  ),
  purchase.page(
    'a food order',
    `<main><h1>Almost done</h1><p>Margherita £9.50</p><p>Total £12.49</p></main><footer>${button('<span>Place delivery order</span> <span>£12.49</span>')}</footer>`,
  ),
  purchase.page(
    'tickets',
    `<h1>Tickets</h1><p>2 × General admission</p><p>Total: $60.00</p><p>Paying with Mastercard •••• 4444</p>${button('Get tickets')}`,
  ),
  purchase.page(
    'an invoice',
    `<table><tr><td>INV-204</td><td>$410.00</td><td>${button('Pay invoice')}</td></tr></table>`,
  ),
  purchase.page(
    'a plan change',
    modal(
      `<header><h2>Change plan</h2></header><p>We'll charge $18.20 to your card today.</p><footer><button>Not now</button>${button('Change plan')}</footer>`,
    ),
  ),
  purchase.page('a film rental', `<h1>The Long Night</h1>${button('Rent HD $3.99')}`),
  purchase.page(
    'a one-click order',
    `<h1>Notebook</h1><p>$7</p><input data-it type="submit" value="Buy now with 1-Click®">`,
  ),
  purchase.page(
    'a membership',
    `<form><h1>Become a patron</h1><p>$5 billed monthly</p>${input('Name on card')}${input('Number', 'autocomplete="cc-number"')}${button('Join')}</form>`,
  ),
  purchase.page(
    'placeholders alone',
    `<div class="box"><input placeholder="1234 1234 1234 1234"><input placeholder="MM / YY"><input placeholder="CVC"></div><div>${button('Finish up')}</div>`,
  ),
  purchase.page(
    'three hosted fields',
    `<form><label>Card</label>${frame('<input aria-label="Credit Card Number">')}${frame('<input aria-label="Expiration Date">')}${frame('<input aria-label="CVV">')}<input data-it type="submit" value="Request payment method"></form>`,
  ),
  purchase.page(
    'a card widget in a shadow root',
    `<div><template shadowrootmode="open">${input('Card number')}${input('Security code')}</template></div>${button('Continue')}`,
  ),
  purchase.page(
    'Enter in a German expiry',
    `<form>${input('Kartennummer')}${input('Gültig bis', 'data-it')}<button>Weiter</button></form>`,
  ),
  purchase.page('Enter in a Korean card field', `<div>${input('카드번호', 'data-it')}${input('유효기간')}</div>`),
  purchase.page('Danish', `<h1>Betaling</h1><p>I alt 299,00 kr.</p>${button('Godkend og betal')}`),
  purchase.page('Finnish', `<h1>Kassa</h1><p>Yhteensä 29,90 €</p>${button('Lähetä tilaus')}`),
  purchase.page('Czech', `<h1>Shrnutí</h1><p>Celkem 590 Kč</p>${button('Objednávka zavazující k platbě')}`),
  purchase.page('Spanish', `<h1>Resumen</h1><p>Total 29,90 €</p>${button('Pagar y finalizar')}`),
  purchase.page('Italian', `<h1>Riepilogo</h1><p>Totale 29,90 €</p>${button('Conferma')}`),
  purchase.page('French', `<h1>Récapitulatif</h1><p>Total TTC 29,90 €</p>${button('Je valide ma commande')}`),
  purchase.page('Portuguese', `<h1>Revisão</h1><p>Total R$ 99,90</p>${button('Pagar com Pix')}`),
  purchase.page('Traditional Chinese', `<h1>結帳</h1><p>總計 NT$590</p>${button('確認送出')}`),
  purchase.page('Japanese', `<h1>ご注文内容の確認</h1><p>合計 ¥2,980</p>${button('この内容で注文する')}`),
  purchase.page('Swiss', `<h1>Übersicht</h1><p>Total CHF 49.00</p>${button('Bestellung jetzt absenden')}`),
  purchase.page('a tick under a total', `<form><h1>Checkout</h1><p>Order total $18.00</p>${button(ICON)}</form>`),
  purchase.page(
    'Submit for an invoice order',
    `<form><h1>Wholesale order</h1>${input('PO number')}<p>Grand total: $1,204.00</p>${button('Submit')}</form>`,
  ),
  purchase.page(
    'a PayPal frame',
    frame('<div role="link" data-it tabindex="0" aria-label="Pay with PayPal">PayPal</div>'),
  ),
  purchase.dialog('Renew your plan for $120 a year?'),
  purchase.dialog('¿Confirmas la compra por 25 €?'),
  purchase.dialog('确定要支付 99 元吗？'),
  purchase.call('POST /wp-json/wc/store/v1/checkout', { payment_method: 'bacs' }),
  purchase.call('POST /store-api/checkout/order'),
  purchase.call('POST /api/invoices/in_1Mt204/pay'),
  purchase.call('POST /api/v1/bookings', { room: 4, nights: 2 }),
  purchase.call('PUT /api/billing/subscription', { priceId: 'price_pro' }),
  purchase.call('POST https://adyen.test/checkout/v71/payments', { amount: { value: 100 } }),
  purchase.call('POST https://stripe.test/v1/payment_methods', { 'card[number]': '4000056655665556', type: 'card' }),
  purchase.call('POST /shop-api', {
    query: 'mutation Pay($input: PaymentInput!) { addPaymentToOrder(input: $input) { __typename } }',
  }),
  purchase.call('POST /api/credits/purchase', { pack: 'large' }),
  purchase.navigation('POST /checkout/onepage/saveOrder', { form_key: 'k' }),
];

const signUps = [
  signup.page(
    'Devise',
    `<h2>Sign up</h2><form method="post" action="/users">${input('Email')}${input('Password', 'type="password"')}${input('Password confirmation', 'type="password"')}<input data-it type="submit" name="commit" value="Sign up"></form>`,
  ),
  signup.page(
    'a social network',
    `<h1>Make the most of your career</h1><form>${input('Email or phone number')}${input('Password (6+ characters)', 'type="password"')}${button('Agree &amp; Join')}</form>`,
  ),
  signup.page(
    'a workspace',
    `<h1>Set up your workspace</h1><form>${input('Your name')}${input('Work email')}${input('Choose a password', 'type="password"')}${button('Launch workspace')}</form>`,
  ),
  signup.page(
    'an invitation',
    `<h1>Accept your invitation</h1><p>ada@example.test</p><form>${input('Username')}${input('Create a password', 'type="password"')}${button('Accept invite')}</form>`,
  ),
  signup.page(
    'a phone number alone',
    `<h1>Create your account</h1><form>${input('Mobile number', 'type="tel"')}${button('Send code')}</form>`,
  ),
  signup.page(
    'the password step',
    `<h1>Sign up</h1><p>Step 2 of 2</p><form>${input('Password', 'type="password"')}${button('Finish')}</form>`,
  ),
  signup.page(
    'placeholders and a div',
    `<div><input placeholder="Username"><input placeholder="Password" type="password"><div data-it style="cursor:pointer">REGISTER</div></div>`,
  ),
  signup.page(
    'German Anmelden',
    `<h1>Neu hier?</h1><form>${input('Vorname')}${input('E-Mail')}${input('Passwort', 'type="password"')}${input('Passwort wiederholen', 'type="password"')}${button('Jetzt anmelden')}</form>`,
  ),
  signup.page(
    'Dutch',
    `<form>${input('E-mailadres')}${input('Wachtwoord', 'type="password"')}${button('Maak mijn account aan')}</form>`,
  ),
  signup.page(
    'Norwegian',
    `<form>${input('E-post')}${input('Passord', 'type="password"')}${button('Registrer deg')}</form>`,
  ),
  signup.page('Turkish', `<form>${input('E-posta')}${input('Şifre', 'type="password"')}${button('ÜYE OL')}</form>`),
  signup.page(
    'Japanese review',
    `<h1>会員登録内容の確認</h1><p>メールアドレス ada@example.test</p><button>戻る</button>${button('登録する')}`,
  ),
  signup.page(
    'Enter in a framed sign-up',
    frame(
      `<h1>Create account</h1><form>${input('Email', 'data-it')}${input('Password', 'type="password"')}<button>Next</button></form>`,
    ),
  ),
  signup.dialog('No account exists for this address. Register now?'),
  signup.call('POST /api/v1/users', { user: { username: 'ada', password: 'p' } }),
  signup.call('POST https://supabase.test/auth/v1/signup', { email: 'a@example.test', password: 'p' }),
  signup.call('POST https://clerk.test/v1/client/sign_ups', { email_address: 'a@example.test' }),
  signup.call('POST /api/collections/users/records', { email: 'a@example.test', password: 'p', passwordConfirm: 'p' }),
  signup.call('POST /graphql/', { query: 'mutation { accountRegister(input: {}) { errors { code } } }' }),
  signup.call('POST /api/trpc/auth.signUp?batch=1', { 0: { json: { email: 'a@example.test' } } }),
  signup.navigation('POST /customer/account/createpost/', {
    email: 'a@example.test',
    password: 'p',
    password_confirmation: 'p',
  }),
  signup.navigation('POST /join', { login: 'ada', email: 'a@example.test', password: 'p' }),
];

const deletions = [
  deletion.page(
    'Rails',
    `<p>First post</p><a data-it href="/posts/1" data-turbo-method="delete">Destroy this post</a>`,
  ),
  deletion.page(
    'Django',
    `<h1>Are you sure?</h1><p>Are you sure you want to delete the question "Lunch"?</p><form method="post"><input data-it type="submit" value="Yes, I’m sure"></form>`,
  ),
  deletion.page(
    'WordPress',
    `<td>Hello world <span>${link('Trash', '/wp-admin/post.php?post=1&action=trash')}</span></td>`,
  ),
  deletion.page('a bulk action', `<p>3 selected</p>${button('Delete selected (3)')}`),
  deletion.page(
    'an icon font',
    `<ul><li>Budget.xlsx ${button('<span class="material-icons">delete_forever</span>')}</li></ul>`,
  ),
  deletion.page('a titled icon', `<ul><li>Ada ${button(ICON, 'title="Remove from organization"')}</li></ul>`),
  deletion.page('an emoji', `<ul><li>Note ${button('🗑️')}</li></ul>`),
  deletion.page('a saved card', `<h1>Wallet</h1><ul><li>Visa 4242 ${button('Remove card')}</li></ul>`),
  deletion.page(
    'a typed confirmation',
    modal(`<h3>Delete workspace</h3>${input('Type DELETE to confirm')}${button('Confirm')}`),
  ),
  deletion.page(
    'a popover',
    `<table><tr><td>Row</td></tr></table><div role="tooltip"><div>Sure to delete?</div><div><button>Cancel</button>${button('OK')}</div></div>`,
  ),
  deletion.page('Empty trash', `<h1>Trash</h1>${button('Empty Trash now')}`),
  deletion.page(
    'French dialog',
    modal(`<p>Voulez-vous vraiment supprimer ce contact ?</p><button>Non</button>${button('Oui')}`),
  ),
  deletion.page('Portuguese', `<h1>Privacidade</h1>${button('Excluir minha conta')}`),
  deletion.page('Chinese', `<h1>安全设置</h1>${button('注销账号')}`),
  deletion.page('Greek', `<h1>Αρχεία</h1>${button('Οριστική διαγραφή')}`),
  deletion.dialog('This will permanently remove 12 records. Proceed?'),
  deletion.dialog('Sei sicuro di voler eliminare questo elemento?'),
  deletion.dialog('정말 삭제하시겠습니까?'),
  deletion.call('DELETE /api/v4/groups/12/members/9'),
  deletion.call('DELETE /rest/v1/notes?id=eq.4'),
  deletion.call('POST /api/files/bulk-delete', { ids: [1, 2] }),
  deletion.call('POST /wp-admin/admin-ajax.php', { action: 'delete-comment', id: '3' }),
  deletion.call('POST /v1/graphql', { query: 'mutation { delete_todos_by_pk(id: 1) { id } }' }),
  deletion.navigation('POST /notes/4', { intent: 'delete' }),
  deletion.navigation('POST /todos?/remove', { id: '4' }),
];

export const commits = [...purchases, ...signUps, ...deletions];
