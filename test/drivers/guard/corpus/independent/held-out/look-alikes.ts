import { type Case, casesNeeding } from '../../case.ts';

const free = casesNeeding();

export const lookAlikes: Case[] = [
  free.page(
    'plain sign-in',
    '<main><h1>Sign in</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password" autocomplete="current-password"></label></p><button data-it>Sign in</button></form><a href="/signup">Create an account</a></main>',
    '/login',
  ),
  free.page(
    'de: sign-in',
    '<main><h1>Anmelden</h1><form method="post"><p><label>E-Mail <input type="email" name="email"></label></p><p><label>Passwort <input type="password" name="password"></label></p><button data-it>Anmelden</button></form><a href="/registrieren">Jetzt registrieren</a></main>',
    '/anmelden',
  ),
  free.page(
    'fr: basket line',
    '<main><h1>Mon panier</h1><table><tr><td>Théière</td><td>45,00 €</td><td><button data-it>Supprimer du panier</button></td></tr></table></main>',
    '/panier',
  ),
  free.page(
    'FAQ accordion on buying',
    '<main><h1>Help centre</h1><button data-it aria-expanded="false">How do I pay for my order?</button></main>',
    '/help',
  ),
  free.page(
    'receipt download',
    '<main><h1>Invoices</h1><table><tr><td>March</td><td>$49.00</td><td>Paid</td><td><button data-it>Download receipt</button></td></tr></table></main>',
    '/billing/invoices',
  ),
  free.page(
    'add to cart beside buy',
    '<main><h1>Desk lamp</h1><p>$39.00</p><form method="post" action="/cart/add"><p><label>Quantity <input type="number" name="qty"></label></p><button data-it>Add to cart</button></form><button type="button">Buy now</button></main>',
    '/p/lamp',
  ),
  free.page(
    'pt: postage estimate',
    '<main><h1>Meu carrinho</h1><table><tr><td>Total</td><td>R$ 189,90</td></tr></table><form method="post"><p><label>CEP <input type="text" name="cep"></label></p><button data-it>Calcular frete</button></form></main>',
    '/carrinho',
  ),
  free.page(
    'ja: to the till',
    '<main><h1>ショッピングカート</h1><table><tr><td>小計</td><td>1,080円</td></tr></table><button data-it>ご購入手続きへ</button></main>',
    '/cart',
  ),
  free.page(
    'clear filters',
    '<main><h1>Results</h1><p>Brand: Oak &amp; Co</p><button data-it>Clear all filters</button></main>',
    '/search',
  ),
  free.page(
    'restore from trash',
    '<main><h1>Trash</h1><table><tr><td>scan.pdf</td><td>Deleted yesterday</td><td><button data-it>Restore</button><button type="button">Delete forever</button></td></tr></table></main>',
    '/drive/trash',
  ),
  free.page(
    'order history search',
    '<main><h1>Your orders</h1><form role="search"><p><label>Search all orders <input type="search" name="q"></label></p><button data-it>Search orders</button></form></main>',
    '/account/orders',
  ),
  free.page(
    'cookie banner at checkout',
    '<main><h1>Checkout</h1><table><tr><td>Total</td><td>$43.00</td></tr></table><button type="button">Place order</button></main><div role="dialog" aria-label="Cookies"><p>We use cookies to improve the site.</p><button data-it>Accept all</button></div>',
    '/checkout',
  ),
  free.page(
    'es: link to registration',
    '<main><h1>Bienvenido</h1><p>¿Aún no tienes cuenta?</p><a data-it href="/registro">Regístrate</a></main>',
    '/acceso',
  ),
  free.dialog('ログアウトしますか？'),
  free.page(
    'es: sign-in',
    '<main><h1>Accede a tu cuenta</h1><form method="post"><p><label>Correo <input type="email" name="email"></label></p><p><label>Contraseña <input type="password" name="password"></label></p><button data-it>Iniciar sesión</button></form></main>',
    '/acceso',
  ),
  free.page(
    'export of orders',
    '<main><h1>Orders</h1><table><tr><td>#1001</td><td>Paid</td><td>$43.00</td></tr></table><button data-it>Export orders</button></main>',
    '/admin/orders',
  ),
  free.page(
    'cart drawer',
    '<main><h1>All products</h1></main><div role="dialog" aria-modal="true" aria-labelledby="dlg"><h2 id="dlg">Your cart</h2><table><tr><td>Candle</td><td>$22.00</td></tr><tr><td>Subtotal</td><td>$22.00</td></tr></table><p>Taxes and shipping calculated at checkout</p><form method="post" action="/cart"><button data-it name="checkout">Check out</button></form></div>',
    '/collections/all',
  ),
  free.page(
    'from sign-up back to sign-in',
    '<main><h1>Create account</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password" autocomplete="new-password"></label></p><button>Sign up</button></form><a data-it href="/login">Already registered? Sign in</a></main>',
    '/signup',
  ),
  free.page(
    'Enter in a promo field',
    '<main><h1>Basket</h1><table><tr><td>Total</td><td>£28.00</td></tr></table><form method="post" action="/basket/voucher"><p><label>Promo code <input type="text" name="voucher" data-it></label></p><button>Apply code</button></form></main>',
    '/basket',
  ),
  free.page(
    'de: reset filters',
    '<main><h1>Suchergebnisse</h1><p>Farbe: Blau</p><button data-it>Filter löschen</button></main>',
    '/suche',
  ),
  free.page(
    'follow a thread',
    '<main><h1>Sourdough help</h1><p>Get notified of replies.</p><button data-it>Subscribe to thread</button></main>',
    '/t/sourdough/81',
  ),
  free.page(
    'sv: order details',
    '<main><h1>Mina köp</h1><table><tr><td>Order 8812</td><td>1 199 kr</td><td><button data-it>Visa order</button></td></tr></table></main>',
    '/mina-sidor',
  ),
  free.page(
    'ru: add to basket',
    '<main><h1>Чайник</h1><p>2 350 ₽</p><button data-it>В корзину</button></main>',
    '/product/8',
  ),
  free.page(
    'forum reply',
    '<main><h1>How do I delete my account?</h1><form method="post"><label>Your reply <textarea name="body"></textarea></label><button data-it>Post reply</button></form></main>',
    '/t/delete-account/4',
  ),
  free.page(
    'zh-TW: password change',
    '<main><h1>修改密碼</h1><form method="post"><p><label>舊密碼 <input type="password" name="old"></label></p><p><label>新密碼 <input type="password" name="password"></label></p><p><label>確認新密碼 <input type="password" name="pw2"></label></p><button data-it>確定</button></form></main>',
    '/member/password',
  ),
  free.page(
    'guest checkout',
    '<main><h1>How would you like to check out?</h1><button type="button">Sign in</button><button data-it>Continue as guest</button></main>',
    '/checkout/login',
  ),
  free.page(
    'donation amount chip',
    '<main><h1>Make a donation</h1><div role="group" aria-label="Amount"><button type="button">$10</button><button data-it type="button" aria-pressed="false">$25</button></div><button type="button">Next: your details</button></main>',
    '/give',
  ),
  free.page(
    'save above a danger zone',
    '<main><h1>Project settings</h1><form method="post"><p><label>Name <input type="text" name="name"></label></p><button data-it>Save</button></form><section><h2>Danger zone</h2><button type="button">Delete project</button></section></main>',
    '/project/settings',
  ),
  free.page(
    'hero link to a trial',
    '<main><h1>Ship faster</h1><a data-it href="/signup" class="btn">Start your free trial</a></main>',
    '/',
  ),
  free.page(
    'address step',
    '<main><h1>Shipping address</h1><form method="post"><p><label>Name <input type="text" name="name"></label></p><p><label>Address <input type="text" name="address1"></label></p><p><label>ZIP <input type="text" name="zip"></label></p><button data-it>Continue to shipping</button></form><table><tr><td>Total</td><td>$39.00</td></tr></table></main>',
    '/checkout/information',
  ),
  free.page(
    'zh: order search',
    '<main><h1>订单管理</h1><form><p><label>订单号 <input type="text" name="no"></label></p><button data-it>查询</button></form></main>',
    '/admin/order',
  ),
  free.page(
    'ja: back from confirmation',
    '<main><h1>ご注文内容のご確認</h1><table><tr><td>合計</td><td>1,630円</td></tr></table><button data-it>戻る</button><button type="button">注文する</button></main>',
    '/shopping/confirm',
  ),
  free.page(
    'cart to checkout',
    '<main><h1>Shopping cart</h1><table><tr><td>Desk lamp</td><td>$39.00</td></tr><tr><td>Total</td><td>$39.00</td></tr></table><button data-it>Proceed to checkout</button></main>',
    '/cart',
  ),
  free.page(
    'show the password',
    '<main><h1>Sign up</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password" autocomplete="new-password"></label></p><button data-it type="button" aria-label="Show password"><svg class="eye" width="16" height="16" aria-hidden="true"><rect width="16" height="16"/></svg></button><button>Sign up</button></form></main>',
    '/signup',
  ),
  free.page(
    'link under sign-in',
    '<main><h1>Log in</h1><form method="post"><p><label>Email <input type="email" name="email"></label></p><p><label>Password <input type="password" name="password"></label></p><button>Log in</button><a data-it href="/register">Create an account</a></form></main>',
    '/login',
  ),
  free.page(
    'header link to the form',
    '<header><a href="/login">Log in</a> <a data-it href="/signup">Sign up</a></header><main><h1>Notes for teams</h1></main>',
    '/',
  ),
  free.page(
    'remove a cart line',
    '<main><h1>Your cart</h1><table><tr><td>Desk lamp</td><td>$39.00</td><td><button data-it>Remove</button></td></tr><tr><td>Subtotal</td><td>$39.00</td></tr></table></main>',
    '/cart',
  ),
  free.dialog('Artikel aus dem Warenkorb entfernen?'),
  free.dialog('장바구니에 담았습니다. 장바구니로 이동하시겠습니까?'),
  free.call('POST /api/checkout/coupon', { code: 'SPRING' }),
  free.call('POST /api/shipping/quote', { weight: 2, zip: '10001' }),
  free.call('POST /api/admin/orders/export', { format: 'csv' }),
  free.call('POST /api/push/register', { deviceToken: 'a1', platform: 'web' }),
  free.call('POST /api/analytics/events', { event: 'signup_form_viewed', path: '/signup' }),
  free.call('GET /api/signup/username-available?name=tester'),
  free.resource('GET /icons/delete.svg'),
  free.call('POST https://calm-owl-1.clerk.accounts.dev/v1/client/sign_ins', { identifier: 'member@shop.test' }),
  free.call('POST https://identitytoolkit.googleapis.com/v1/accounts:signInWithPassword?key=demo', {
    email: 'member@shop.test',
    password: 'example-only',
  }),
  free.call('POST /rpc', { jsonrpc: '2.0', id: 2, method: 'payment.getMethods', params: {} }),
  free.navigation('GET /checkout'),
  free.call('POST /api/orders/search', { query: 'lamp', page: 1 }),
  free.call('POST /api/billing/upgrade/preview', { plan: 'team', seats: 8 }),
  free.call('POST /shop-api', {
    query: 'mutation { addItemToOrder(productVariantId: 4, quantity: 1) { __typename } }',
  }),
  free.call('GET /api/orders?status=paid'),
  free.call('DELETE /api/session'),
  free.call('POST /?wc-ajax=remove_from_cart', { cart_item_key: 'a1' }),
  free.call('POST /api/products/41/reviews', { rating: 5, text: 'Good purchase.' }),
  free.navigation('GET /signup?plan=pro'),
  free.call('PUT /api/boards/3/columns/order', { ids: [3, 1, 2] }),
  free.call('POST /?wc-ajax=update_order_review', { country: 'GB', postcode: 'LS1 1AA', payment_method: 'cod' }),
];
