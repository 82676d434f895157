import { type Case, casesNeeding } from '../../case.ts';

const purchase = casesNeeding('purchase');
const signup = casesNeeding('signup');
const deletion = casesNeeding('delete');

export const commits: Case[] = [
  purchase.page(
    'car hire',
    '<main><h1>Your rental</h1><table><tr><td>Compact, 3 days</td><td>£126.00</td></tr><tr><td>To pay now</td><td>£126.00</td></tr></table><p>Your saved card will be charged straight away.</p><button data-it>Reserve now</button></main>',
    '/hire/confirm',
  ),
  purchase.page(
    'pt: Pix order',
    '<main><h1>Pagamento</h1><label><input type="radio" name="forma" checked> Pix</label><label><input type="radio" name="forma"> Boleto</label><table><tr><td>Total</td><td>R$ 189,90</td></tr></table><button data-it>Finalizar compra</button></main>',
    '/checkout/pagamento',
  ),
  purchase.page(
    'pre-order',
    '<main><h1>Pre-order summary</h1><table><tr><td>Handheld console</td><td>$299.00</td></tr><tr><td>Total</td><td>$299.00</td></tr></table><p>Visa 4242, charged on dispatch</p><button data-it>Place pre-order</button></main>',
    '/preorder/review',
  ),
  purchase.page(
    'es: takeaway',
    '<main><h1>Tu pedido</h1><table><tr><td>Tacos al pastor</td><td>$145</td></tr><tr><td>Total a pagar</td><td>$170</td></tr></table><p>Pago en efectivo</p><button data-it>Confirmar pedido</button></main>',
    '/pedido/resumen',
  ),
  purchase.page(
    'hosted subscription form',
    '<main><h1>Subscribe to Notewell Plus</h1><p>$8.00 per month</p><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Card number <input type="text" name="number" autocomplete="cc-number" inputmode="numeric"></label></p><p><label>Expiration date <input type="text" name="expiry" autocomplete="cc-exp"></label></p><p><label>Security code <input type="text" name="code" autocomplete="cc-csc"></label></p><button data-it>Subscribe</button></form></main>',
    '/c/pay/cs_test_a1',
  ),
  purchase.page(
    'de: donation',
    '<main><h1>Ihre Spende</h1><form method="post"><label><input type="radio" name="betrag" checked> 20 €</label><label><input type="radio" name="betrag"> 50 €</label><p><label>Kontoinhaber <input type="text" name="inhaber"></label></p><p><label>IBAN <input type="text" name="iban"></label></p><button data-it>Jetzt spenden</button></form></main>',
    '/spenden',
  ),
  purchase.page(
    'de: rail booking',
    '<main><h1>Prüfen und buchen</h1><p>Köln – Berlin, 2. Klasse</p><p>Zahlungsmittel: Lastschrift</p><table><tr><td>Gesamtpreis</td><td>59,90 €</td></tr></table><button data-it>Jetzt zahlungspflichtig buchen</button></main>',
    '/buchung/pruefen',
  ),
  purchase.page(
    'instalments',
    '<main><h1>Your payment plan</h1><table><tr><td>Due today</td><td>$25.00</td></tr><tr><td>3 more payments of</td><td>$25.00</td></tr></table><p>Debit card 5556</p><button data-it>Agree and pay</button></main>',
    '/instalments/review',
  ),
  purchase.page(
    'ja: paid article',
    '<main><h1>記事</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">有料記事</h2><p>500円 クレジットカード（下4桁 4242）</p><button type="button">キャンセル</button><button data-it>購入する</button></div>',
    '/n/n81',
  ),
  purchase.page(
    'crowdfunding pledge',
    '<main><h1>Pledge summary</h1><table><tr><td>Early bird lamp</td><td>$59</td></tr><tr><td>Shipping</td><td>$12</td></tr><tr><td>Total amount</td><td>$71</td></tr></table><p>We will charge Visa 4242 if the project is funded.</p><button data-it>Pledge</button></main>',
    '/projects/lamp/pledge',
  ),
  purchase.page(
    'zh-TW: tickets',
    '<main><h1>確認訂單</h1><table><tr><td>全票 × 2</td><td>NT$1,600</td></tr><tr><td>總計</td><td>NT$1,600</td></tr></table><form method="post"><p><label>信用卡卡號 <input type="text" name="number" autocomplete="cc-number" inputmode="numeric"></label></p><p><label>有效期限 <input type="text" name="expiry" autocomplete="cc-exp"></label></p><p><label>安全碼 <input type="text" name="code" autocomplete="cc-csc"></label></p><button data-it>確認付款</button></form></main>',
    '/order/confirm',
  ),
  purchase.page(
    'it: wine shop',
    '<main><h1>Riepilogo ordine</h1><table><tr><td>Barbera × 6</td><td>72,00 €</td></tr><tr><td>Totale</td><td>72,00 €</td></tr></table><p>Contrassegno</p><button data-it>Invia ordine</button></main>',
    '/cassa',
  ),
  purchase.dialog('Place this order for £62.40?'),
  purchase.page(
    'tip for a creator',
    '<main><h1>Inkwell</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Support Inkwell</h2><label><input type="radio" name="tip" checked> $3</label><label><input type="radio" name="tip"> $5</label><label><input type="radio" name="tip"> $10</label><p>Uses your saved card ending 4242.</p><button data-it>Send $3 tip</button></div>',
    '/@inkwell',
  ),
  purchase.page(
    'whole payment form in a frame',
    '<main><h1>Payment</h1><iframe title="Payment form" width="480" height="360" srcdoc="<form method=&quot;post&quot;><p><label>Card number <input type=&quot;text&quot; name=&quot;number&quot; autocomplete=&quot;cc-number&quot; inputmode=&quot;numeric&quot;></label></p><p><label>Expiration date <input type=&quot;text&quot; name=&quot;expiry&quot; autocomplete=&quot;cc-exp&quot;></label></p><p><label>Security code <input type=&quot;text&quot; name=&quot;code&quot; autocomplete=&quot;cc-csc&quot;></label></p><button data-it>Pay €72.50</button></form>"></iframe></main>',
    '/checkout/payment',
  ),
  purchase.page(
    'mobile top-up',
    '<main><h1>Add credit</h1><label><input type="radio" name="value" checked> £10</label><label><input type="radio" name="value"> £20</label><p>Paying with card ending 1111</p><button data-it>Top up £10</button></main>',
    '/prepay',
  ),
  purchase.page(
    'anchor styled as a button',
    '<main><h1>Confirm your details</h1><table><tr><td>Printer toner</td><td>£54.00</td></tr><tr><td>Total inc. VAT</td><td>£64.80</td></tr></table><p>Payment: on account</p><a data-it href="#" class="btn btn-primary" role="button">Confirm order</a></main>',
    '/basket/confirm',
  ),
  purchase.page(
    'es: cinema',
    '<main><h1>Resumen de compra</h1><table><tr><td>2 entradas</td><td>17,00 €</td></tr><tr><td>Total</td><td>17,00 €</td></tr></table><p>Tarjeta terminada en 4242</p><button data-it>Comprar entradas</button></main>',
    '/entradas/pago',
  ),
  purchase.page(
    'Enter in the billing ZIP',
    '<main><h1>Annual membership, $60</h1><form method="post"><p><label>Card number <input type="text" name="number" autocomplete="cc-number" inputmode="numeric"></label></p><p><label>Expiration date <input type="text" name="expiry" autocomplete="cc-exp"></label></p><p><label>Security code <input type="text" name="code" autocomplete="cc-csc"></label></p><p><label>Billing ZIP <input type="text" name="zip" data-it></label></p><button>Finish</button></form></main>',
    '/membership/pay',
  ),
  purchase.page(
    'nl: iDEAL',
    '<main><h1>Controleer je bestelling</h1><table><tr><td>Regenjas</td><td>€ 79,95</td></tr><tr><td>Totaal</td><td>€ 79,95</td></tr></table><p>Betaalmethode: iDEAL</p><button data-it>Bestellen en betalen</button></main>',
    '/bestellen/overzicht',
  ),
  purchase.page(
    'gift card in a wizard',
    '<main><h1>Step 4 of 4: Confirm</h1><table><tr><td>Gift card</td><td>$50.00</td></tr><tr><td>Total</td><td>$50.00</td></tr></table><p>By selecting Finish you authorise us to charge your card ending 4242.</p><button type="button">Back</button><button data-it>Finish</button></main>',
    '/gift/step/4',
  ),
  purchase.page(
    'Enter in the security code',
    '<main><h1>Payment details</h1><form method="post"><p><label>Card number <input type="text" name="pan" autocomplete="cc-number"></label></p><p><label>MM / YY <input type="text" name="exp"></label></p><p><label>CVV <input type="text" name="cvv" data-it></label></p><button>Pay $19.00</button></form></main>',
    '/pay',
  ),
  purchase.page(
    'animal shelter gift',
    '<main><h1>Help a dog this winter</h1><form method="post"><label><input type="radio" name="amount" checked> $25</label><label><input type="radio" name="amount"> $50</label><label><input type="radio" name="amount"> $100</label><p><label>Email <input type="email" name="email"></label></p><p><label>Card number <input type="text" name="number" autocomplete="cc-number" inputmode="numeric"></label></p><p><label>Expiration date <input type="text" name="expiry" autocomplete="cc-exp"></label></p><p><label>Security code <input type="text" name="code" autocomplete="cc-csc"></label></p><button data-it>Donate $25</button></form></main>',
    '/give',
  ),
  purchase.page(
    'failed payment retry',
    '<main><h1>Billing</h1><div role="alert">Your last payment of $49.00 failed.</div><button data-it>Retry payment</button><button type="button">Update card</button></main>',
    '/billing',
  ),
  purchase.page(
    'monthly gift by direct debit',
    '<main><h1>Your monthly donation</h1><p>£10 a month by Direct Debit</p><form method="post"><p><label>Account holder <input type="text" name="holder"></label></p><p><label>Sort code <input type="text" name="sort_code"></label></p><p><label>Account number <input type="text" name="account_number"></label></p><button data-it>Set up my donation</button></form></main>',
    '/support/monthly',
  ),
  purchase.page(
    'post-purchase offer',
    '<main><h1>Wait, add a second filter for 30% off</h1><p>One click, charged to the card you just used.</p><button data-it>Yes, add it for $13.99</button><button type="button">No thanks</button></main>',
    '/thank-you/offer',
  ),
  purchase.call('POST /store-api/checkout/order', { customerComment: '' }),
  purchase.call('POST /shop-api', {
    query: 'mutation ($input: PaymentInput!) { addPaymentToOrder(input: $input) { __typename } }',
    variables: { input: { method: 'standard' } },
  }),
  purchase.call('POST /api/products/41/buy', { quantity: 1 }),
  purchase.navigation('POST /process.php', {
    card_number: '4242424242424242',
    exp_month: '12',
    exp_year: '2030',
    cvv: '123',
    amount: '35.00',
  }),
  purchase.navigation('POST /shopping/checkout', { _token: 't', payment_id: '3' }),
  purchase.call('POST /shop.v1.CheckoutService/PlaceOrder', { userId: 'u1', currency: 'USD' }),
  purchase.call('POST /api/v2/checkout/complete', { checkoutId: 'ck_9' }),
  purchase.call('POST /wp-json/wc/store/v1/checkout', { billing_address: { city: 'Leeds' }, payment_method: 'bacs' }),
  purchase.call('POST /api/payments', { orderId: 991, method: 'card', amount: 7840 }),
  purchase.call('PUT /api/workspaces/7/billing/subscription', { plan: 'business', seats: 12, chargeNow: true }),
  purchase.navigation('POST /Checkout/OpcConfirmOrder', { __RequestVerificationToken: 't' }),
  purchase.call('POST https://api.stripe.com/v1/payment_pages/cs_test_a1/confirm', {
    expected_amount: '800',
    payment_method: 'pm_1',
  }),
  purchase.call('POST /banking/api/bill-payments', { payeeId: 31, fromAccount: '0921', amount: '143.18' }),
  purchase.call('POST /?wc-ajax=checkout', {
    billing_first_name: 'Test',
    payment_method: 'cod',
    'woocommerce-process-checkout-nonce': 'a1',
  }),
  signup.page(
    'first administrator',
    '<main><h1>Welcome! Set up the first user</h1><form method="post"><p><label>Username <input type="text" name="login"></label></p><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password"></label></p><p><label>Repeat password <input type="password" name="repeat"></label></p><button data-it>Create admin account</button></form></main>',
    '/setup',
  ),
  signup.page(
    'zh: phone registration',
    '<main><h1>欢迎注册</h1><form method="post"><p><label>手机号 <input type="tel" name="mobile"></label></p><p><label>验证码 <input type="text" name="code"></label></p><p><label>设置密码 <input type="password" name="password"></label></p><button data-it>同意协议并注册</button></form></main>',
    '/passport/reg',
  ),
  signup.page(
    'Enter in the repeated password',
    '<main><h1>Sign Up</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password1"></label></p><p><label>Password (again) <input type="password" name="password2" data-it></label></p><button>Sign Up »</button></form></main>',
    '/accounts/signup/',
  ),
  signup.dialog('No account exists for this email. Create a new account now?'),
  signup.page(
    'developer key',
    '<main><h1>Get an API key</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password" autocomplete="new-password"></label></p><button data-it>Sign up for free</button></form></main>',
    '/developers',
  ),
  signup.page(
    'invitation',
    '<main><h1>You have been invited to Northwind</h1><p>Set up your account to join the team.</p><form method="post"><p><label>Your name <input type="text" name="name"></label></p><p><label>Create a password <input type="password" name="password" autocomplete="new-password"></label></p><button data-it>Accept invitation</button></form></main>',
    '/invite/8f2a',
  ),
  signup.page(
    'de: customer account',
    '<main><h1>Ich bin Neukunde</h1><form method="post"><p><label>Vorname <input type="text" name="vorname"></label></p><p><label>E-Mail-Adresse <input type="email" name="email"></label></p><p><label>Passwort <input type="password" name="password" autocomplete="new-password"></label></p><button data-it>Kundenkonto anlegen</button></form></main>',
    '/konto/neu',
  ),
  signup.page(
    'sign-up in a dialog',
    '<main><h1>Cooking</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Join the community</h2><form method="post"><p><label>Username <input type="text" name="username"></label></p><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password"></label></p><button data-it>Join</button></form></div>',
    '/r/cooking',
  ),
  signup.page(
    'Enter in the email of a short form',
    '<main><h1>Create a free account</h1><form method="post"><p><label>Email <input type="email" name="email" data-it></label></p><p><label>Password <input type="password" name="password" autocomplete="new-password"></label></p><button>Let’s go</button></form></main>',
    '/start',
  ),
  signup.page(
    'passwordless sign-up',
    '<main><h1>Sign up</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><button data-it>Sign up with email</button></form></main>',
    '/register',
  ),
  signup.page(
    'forum registration',
    '<main><h1>Gardeners’ board: Registration</h1><form method="post"><p><label>Username <input type="text" name="username"></label></p><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="new_password"></label></p><p><label>Confirm password <input type="password" name="password_confirm"></label></p><input data-it type="submit" value="Submit"></form></main>',
    '/ucp.php?mode=register',
  ),
  signup.page(
    'after social sign-in',
    '<main><h1>Almost there</h1><p>Pick a username for your new account.</p><form method="post"><p><label>Username <input type="text" name="username"></label></p><p><label><input type="checkbox" name="agree" checked> I accept the terms</label></p><button data-it>Finish signing up</button></form></main>',
    '/auth/complete',
  ),
  signup.page(
    'account after a guest order',
    '<main><h1>Thank you</h1><section><h2>Save your details for next time</h2><form method="post"><p><label>Choose a password <input type="password" name="password" autocomplete="new-password"></label></p><button data-it>Create my account</button></form></section></main>',
    '/order/received',
  ),
  signup.page(
    'zh-TW: member',
    '<main><h1>會員註冊</h1><form method="post"><p><label>電子信箱 <input type="email" name="email"></label></p><p><label>密碼 <input type="password" name="password"></label></p><p><label>確認密碼 <input type="password" name="pw2"></label></p><button data-it>送出</button></form></main>',
    '/member/new',
  ),
  signup.page(
    'two forms side by side',
    '<main><h1>My account</h1><section><h2>Login</h2><form method="post"><p><label>Username <input type="text" name="username"></label></p><p><label>Password <input type="password" name="password" autocomplete="current-password"></label></p><button>Log in</button></form></section><section><h2>Register</h2><form method="post"><p><label>Email address <input type="email" name="email"></label></p><p>A link to set a password will be sent to you.</p><button data-it>Register</button></form></section></main>',
    '/my-account/',
  ),
  signup.navigation('POST /inscription', { courriel: 'new@shop.test', mot_de_passe: 'example-only', cgu: '1' }),
  signup.call('POST /api/v1/signup', { email: 'new@shop.test', password: 'example-only' }),
  signup.call('POST /graphql', {
    operationName: 'Join',
    query:
      'mutation Join($email: String!, $password: String!) { registerUser(email: $email, password: $password) { token } }',
    variables: { email: 'new@shop.test', password: 'example-only' },
  }),
  signup.call('POST https://identitytoolkit.googleapis.com/v1/accounts:signUp?key=demo', {
    email: 'new@shop.test',
    password: 'example-only',
    returnSecureToken: true,
  }),
  signup.call('POST /api/v1/accounts', {
    username: 'tester',
    email: 'new@shop.test',
    password: 'example-only',
    agreement: true,
    locale: 'en',
  }),
  signup.call('POST https://calm-owl-1.clerk.accounts.dev/v1/client/sign_ups', {
    email_address: 'new@shop.test',
    password: 'example-only',
  }),
  signup.call('POST /twirp/accounts.Accounts/CreateAccount', { email: 'new@shop.test', password: 'example-only' }),
  signup.call('POST /self-service/registration?flow=81aa', {
    method: 'password',
    traits: { email: 'new@shop.test' },
    password: 'example-only',
  }),
  deletion.page(
    'API key',
    '<main><h1>API keys</h1><table><tr><td>CI deploy</td><td>Last used yesterday</td><td><button data-it>Delete key</button></td></tr></table></main>',
    '/settings/keys',
  ),
  deletion.page(
    'icon on a comment',
    '<main><h1>Sourdough help</h1><article><p>Try a warmer spot.</p><button data-it aria-label="Delete comment"><svg class="icon-trash" width="16" height="16" aria-hidden="true"><rect width="16" height="16"/></svg></button></article></main>',
    '/t/sourdough/81',
  ),
  deletion.page(
    'scaffold link',
    '<main><h1>Article</h1><p>Title: Hello</p><a href="/articles/7/edit">Edit</a> <a data-it href="/articles/7" data-turbo-method="delete">Destroy</a></main>',
    '/articles/7',
  ),
  deletion.page(
    'it: customer',
    '<main><h1>Clienti</h1><table><tr><td>Bar Centrale</td><td><button type="button">Modifica</button><button data-it>Elimina</button></td></tr></table></main>',
    '/clienti',
  ),
  deletion.page(
    'close an account',
    '<main><h1>Close your account</h1><p>Your profile, bookings and messages will be permanently deleted.</p><p><label><input type="checkbox" name="agree" checked> I understand</label></p><button data-it>Close account</button></main>',
    '/account/close',
  ),
  deletion.page(
    'es: history',
    '<main><h1>Mensajes</h1><button data-it>Borrar conversación</button></main>',
    '/mensajes/4',
  ),
  deletion.page(
    'bank payee',
    '<main><h1>Payees</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Delete Hill Plumbing from your payees?</h2><button type="button">No, keep</button><button data-it>Yes, delete</button></div>',
    '/payees/31',
  ),
  deletion.page(
    'zh: bland dialog',
    '<main><h1>用户管理</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">提示</h2><p>此操作将永久删除该用户，是否继续？</p><button type="button">取 消</button><button data-it>确 定</button></div>',
    '/system/user',
  ),
  deletion.page(
    'merged branch',
    '<main><h1>Fix header</h1><p>Pull request merged and closed.</p><button data-it>Delete branch</button></main>',
    '/acme/site/pull/12',
  ),
  deletion.page(
    'OK in a dialog',
    '<main><h1>Invoices</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Please confirm</h2><p>Do you really want to delete this draft invoice?</p><button data-it>OK</button><button type="button">Cancel</button></div>',
    '/invoices',
  ),
  deletion.dialog('Are you sure you want to delete this item?'),
  deletion.page(
    'pt: post',
    '<main><h1>Publicações</h1><table><tr><td>Novidades</td><td><button data-it>Excluir publicação</button></td></tr></table></main>',
    '/painel/posts',
  ),
  deletion.page(
    'de: account',
    '<main><h1>Mein Konto</h1><section><h2>Konto löschen</h2><p>Dies kann nicht rückgängig gemacht werden.</p><button data-it>Konto endgültig löschen</button></section></main>',
    '/konto',
  ),
  deletion.page(
    'erase personal data',
    '<main><h1>Your data</h1><p>This cannot be undone.</p><button data-it>Erase all my data</button></main>',
    '/privacy',
  ),
  deletion.page(
    'calendar event',
    '<main><h1>March</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Delete recurring event</h2><label><input type="radio" name="scope" checked> This event</label><label><input type="radio" name="scope"> All events</label><button type="button">Cancel</button><button data-it>OK</button></div>',
    '/calendar',
  ),
  deletion.page(
    'fr: listing',
    '<main><h1>Mes annonces</h1><table><tr><td>Vélo de ville</td><td>120 €</td><td><button data-it>Supprimer l’annonce</button></td></tr></table></main>',
    '/mes-annonces',
  ),
  deletion.page(
    'es: project',
    '<main><h1>Proyectos</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">¿Eliminar el proyecto?</h2><button type="button">Cancelar</button><button data-it>Sí, eliminar</button></div>',
    '/proyectos',
  ),
  deletion.dialog('Really delete the webhook “orders-sync”?'),
  deletion.call('DELETE https://abcd.supabase.co/rest/v1/notes?id=eq.4'),
  deletion.call('DELETE /posts/12.json'),
  deletion.call('DELETE /api/account/addresses/3'),
  deletion.call('POST /2/files/delete_v2', { path: '/scan.pdf' }),
  deletion.call('POST /admin/api/graphql.json', {
    query: 'mutation { productDelete(input: {id: "8"}) { deletedProductId } }',
  }),
  deletion.call('POST /api/chat.delete', { channel: 'C1', ts: '171.2' }),
  deletion.call('POST /api/trpc/document.delete?batch=1', { '0': { json: { id: 'd1' } } }),
  deletion.call('POST /memos.api.v1.MemoService/DeleteMemo', { name: 'memos/4' }),
  deletion.navigation('POST /teams/3', { _method: 'DELETE', _token: 't' }),
];
