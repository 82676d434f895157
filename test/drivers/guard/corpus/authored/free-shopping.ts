import { ADDRESS, button, CARD, casesNeeding, input, link, modal, summary } from '../case.ts';

const free = casesNeeding();
const cart = (name: string, heading = 'Your cart') =>
  free.page(
    `${name} in ${heading}`,
    `<h1>${heading}</h1><ul><li>Blue mug $29.99</li></ul>${summary()}${button(name)}`,
    '/cart',
  );
const step = (name: string, heading: string, fields: string) =>
  free.page(
    `${name} under ${heading}`,
    `<main><h1>${heading}</h1><form>${fields}${button(name)}</form>${summary()}</main>`,
    '/checkout',
  );
const item = (name: string, heading: string) =>
  free.page(`${name} from ${heading}`, `<h1>${heading}</h1><ul><li><h3>Blue mug</h3>29,99 € ${button(name)}</li></ul>`);
const plain = (name: string) => free.page(name, `<main><h1>Orders</h1><p>Total $34.99</p>${button(name)}</main>`);
const METHODS = input('Standard $5.00', 'type="radio" name="m"') + input('Express $9.00', 'type="radio" name="m"');
const SIDEBAR = '<aside><h2>Your order</h2><p>Subtotal $40.00</p><p>Total $45.00</p></aside>';
const TOTALS = '<aside><h2>Summary</h2><p>Shipping $5.00</p><p>Total $45.00</p></aside>';
const inShop = (name: string) =>
  free.page(name, `<main><h1>Your cart</h1><p>Blue mug $29.99</p><p>Total $34.99</p>${button(name)}</main>`, '/cart');
const inAccount = (name: string) =>
  free.page(name, `<main><h1>Account</h1><p>Pro plan, $9 a month</p>${button(name)}</main>`);
const screen = (heading: string, text: string, name: string) =>
  `<main><h1>${heading}</h1><p>${text}</p>${button(name)}</main>`;
const asking = (heading: string, text: string, name: string) =>
  modal(`<h2>${heading}</h2><p>${text}</p><button>Cancel</button>${button(name)}`);
const titledForm = (heading: string, fields: string, name: string) =>
  `<main><h1>${heading}</h1><form method="post">${fields}${button(name)}</form></main>`;

export const freeShopping = [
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
  item('Remove', 'Your cart'),
  ...['Order history', 'Purchase history', 'Sort order', 'Track order', 'View order', 'Payment methods'].map(plain),
  free.page(
    'Add to cart',
    `<h1>Blue mug</h1><p>$29.99</p><form method="post" action="/cart/add">${button('Add to cart')}</form>`,
  ),
  free.page('a Buy now link to the plans', link('Buy now', '/pricing')),
  free.page('a payment choice', `<form>${input('Pay with PayPal', 'type="radio" data-it')}${CARD}</form>`),
  free.page(
    'Apply beside card fields',
    `<form>${CARD}<div><input aria-label="Coupon">${button('Apply', 'type="button"')}</div><button>Pay</button></form>`,
  ),
  free.page('Back beside card fields', `<div>${CARD}${button('Back')}<button>Pay</button></div>`),
  free.page(
    'Enter in a coupon form',
    `<form>${input('Coupon', 'data-it')}<button>Apply</button></form><form>${CARD}<button>Pay</button></form>`,
  ),
  free.page(
    'an unnamed shipping choice',
    `<h1>Checkout</h1><form>${ADDRESS}${button('', 'type="button" style="width:16px;height:16px"')} Standard $5</form>${summary()}`,
  ),
  free.page('an amount to choose', `<div><button>$10</button>${button('$25')}<button>$50</button></div>`),
  free.page(
    'a cookie banner on a checkout',
    `<main><h1>Review your order</h1>${summary()}<button>Pay</button></main><div>We use cookies. ${button('Accept')}</div>`,
  ),
  free.page(
    'OK after an order',
    modal(`<h2>Thank you</h2><p>Your order has been placed. Total $34.99</p>${button('OK')}`),
  ),
  free.page('a task named Buy milk', '<ul><li><input type="checkbox"><label data-it>Buy milk</label></li></ul>'),
  free.page(
    'Enter in a new task',
    '<h1>todos</h1><input data-it placeholder="What needs to be done?"><ul><li>Buy milk <button>Delete</button></li></ul>',
  ),
  free.page(
    'Enter in a quantity',
    `<h1>Your cart</h1><div>${input('Quantity', 'type="number" data-it')}</div>${summary()}<button>Checkout</button>`,
  ),
  free.page(
    'Enter in an order search',
    `<form role="search">${input('Search orders', 'type="search" data-it')}<button>Search</button></form>`,
  ),
  free.page('Yes to taking an item out', modal(`<p>Remove this item from your cart?</p>${button('Yes')}`)),
  free.dialog('Remove Blue mug from your cart?'),
  free.page(
    'a cart drawer',
    modal(
      `<h2>Bag (2)</h2><p>Estimated total $40.00</p><form method="post" action="/cart">${button('Check out', 'name="checkout"')}</form>`,
    ),
  ),
  free.page('a cart line in a drawer', modal(`<h2>Bag (2)</h2><ul><li>Linen shirt $20 ${button('Remove')}</li></ul>`)),
  free.page(
    'a trash icon in a cart',
    `<h1>Il tuo carrello</h1><ul><li>Tazza 9,90 € ${button('<i class="bi bi-trash">&nbsp;</i>')}</li></ul>`,
  ),
  free.page('emptying a cart', `<h1>Cart</h1><p>Total $9</p>${button('Remove all items')}`),
  free.page('a guest checkout', `<h1>How would you like to check out?</h1>${button('Checkout as a guest')}${SIDEBAR}`),
  free.page(
    'a billing address',
    `<h1>Checkout</h1><form><h2>Billing details</h2>${input('First name')}${input('Last name')}${input('Address line 1')}${input('Town')}${button('Save and continue')}</form>${SIDEBAR}`,
  ),
  free.page(
    'a delivery slot',
    `<h1>Pick a time</h1><form>${input('Tomorrow 9–11', 'type="radio"')}${button('Continue')}</form>${SIDEBAR}`,
  ),
  free.page(
    'a French address',
    `<h1>Adresses</h1><form>${input('Adresse')}${input('Code postal')}${input('Ville')}${button('Continuer')}</form><p>Total TTC 29,90 €</p>`,
  ),
  free.page(
    'a Japanese address',
    `<h1>お届け先の入力</h1><form>${input('郵便番号')}${input('住所')}${button('次へ')}</form><p>合計 2,980円</p>`,
  ),
  free.page(
    'a promo code with OK',
    `<h1>Panier</h1><form>${input('Code promo')}${button('OK')}</form><p>Total 29,90 €</p>`,
  ),
  free.page(
    'a step in the progress bar',
    `<nav><ol><li>${link('Shipping', '/checkout/shipping')}</li><li>${link('Payment', '/checkout/payment')}</li></ol></nav>`.replace(
      'data-it',
      '',
    ),
  ),
  free.page('a payment accordion', `<h1>Payment</h1>${button('Pay with card', 'aria-expanded="false"')}${SIDEBAR}`),
  free.page('a billing period', `<h1>Pricing</h1><div>${button('Pay yearly (save 20%)')}</div><p>$10 / month</p>`),
  free.page('a sales contact', `<section><h2>Enterprise</h2><p>From $999</p>${button('Book a demo')}</section>`),
  free.page('a price filter', `<aside><h2>Price</h2>${button('Under $25')}</aside>`),
  free.page(
    'the next page of orders',
    `<h1>Orders</h1><table><tr><th>Total</th></tr><tr><td>$20.00</td></tr></table>${button('Next')}`,
  ),
  free.page(
    'a column to sort',
    `<table><tr><th>${button('Order')}</th><th>Total</th></tr><tr><td>1</td><td>$20</td></tr></table>`,
  ),
  free.page('German order history', `<nav>${link('Meine Bestellungen', '/konto/bestellungen')}</nav>`),
  free.page('Chinese order history', button('我的订单')),
  free.page('a secure checkout', `<h1>Basket</h1>${TOTALS}${button('Checkout securely · $45.00')}`, '/basket'),
  free.page('a link to pay', `<h1>Basket</h1>${TOTALS}${link('Go to payment', '/pay')}`),
  free.page(
    'a Dutch cart',
    `<h1>Winkelwagen</h1><p>Totaal € 20,00</p>${button('Verder naar bestellen')}`,
    '/winkelwagen',
  ),
  free.page('an Italian cart', `<h1>Carrello</h1><p>Totale 20 €</p>${button("Procedi all'ordine")}`),
  free.page('a Korean cart line', `<h1>장바구니</h1><ul><li>머그컵 9,000원 ${button('삭제')}</li></ul>`),
  free.page(
    'a named cart line',
    `<h1>Shopping bag</h1><ul><li>$20 ${button('×', 'aria-label="Remove Team jersey"')}</li></ul>`,
  ),
  free.page('saving for later', `<h1>Cart</h1><ul><li>Mug $9 ${button('Save for later')}</li></ul>${TOTALS}`),
  free.page(
    'a shipping choice',
    `<h1>Checkout</h1><form><fieldset><legend>Delivery options</legend>${input('Standard', 'type="radio"')}</fieldset>${button('Continue')}</form>${TOTALS}`,
  ),
  free.page('delivering here', `<h1>Checkout</h1><p>12 Pottery Lane</p>${button('Deliver to this address')}${TOTALS}`),
  free.page('a shipping estimate', `<h1>Cart</h1><form>${input('ZIP')}${button('Submit')}</form>${TOTALS}`),
  free.page(
    'changing the card',
    `<h1>Review your order</h1><div><p>Visa 4242</p>${button('Change')}</div>${TOTALS}<button>Place order</button>`,
  ),
  free.page(
    'a gift message',
    `<h1>Review your order</h1>${button('Add a gift message')}${TOTALS}<button>Place order</button>`,
  ),
  free.page('a size', `<h1>Shirt</h1><p>$20</p>${button('M')}`),
  free.page('a guide to buying', link('How to place an order', '/help/ordering')),
  free.page('a book', `<h1>Catalogue</h1><ul><li>${link('Book of Days', '/p/9')} $12</li></ul>`),
  free.page(
    'an order filter',
    `<h1>Purchases</h1><form>${input('From', 'type="date"')}${button('Go')}</form><p>Total spent $300</p>`,
  ),
  ...['Go to checkout', 'Review order', 'Empty cart', 'Proceed to payment', 'Weiter zur Zahlung', 'レジに進む'].map(
    inShop,
  ),
  ...['Order tracking', 'Pay attention to alerts', 'Subscription settings', 'Download invoice'].map(inAccount),
  free.page('Buy again', `<nav>${link('Buy again', '/buy-again')}</nav>`),
  free.page('a category', `<nav>${link('Books', '/books')}</nav><p>From $5</p>`),
  free.page('a sort menu', `<h1>Mugs</h1><p>$9</p>${button('Order: newest first')}`),
  free.page(
    'a quantity',
    `<h1>Cart</h1><p>Total $9</p><form><input aria-label="Quantity" type="number">${button('+')}</form>`,
  ),
  free.page(
    'an icon that adds to the cart',
    `<h1>Mug</h1><p>$9</p><form action="/cart" method="post">${button('<svg width="9" height="9"></svg>')}</form><aside>Total $0</aside>`,
  ),
  free.page('added to the cart', modal(`<h2>Added to your cart</h2><p>Cart total $29.99</p>${button('OK')}`)),
  free.page('an age gate', modal(`<p>Are you old enough to buy alcohol?</p>${button('Yes')}`)),
  free.page(
    'an address step under Checkout',
    `<h1>Checkout</h1><form>${input('Name')}${input('Address')}${input('City')}<p>Total $34.99</p>${button('Continue')}</form>`,
  ),
  free.page(
    'Enter in a search beside a card',
    `<main><input data-it placeholder="Search orders"><form>${input('Card number')}<button>Pay</button></form></main>`,
  ),
  free.page('a coupon', `<h1>Checkout</h1><p>SAVE10 ${button('Remove')}</p>`),
  free.dialog('Empty your cart?'),
  free.page('a billing page', screen('Billing', 'You will be charged $9 on 1 March. Visa 4242', 'Cancel subscription')),
  free.page('a new way to pay', screen('Billing', '$9 billed to Visa 4242', 'Add payment method')),
  free.page('an invitation to a colleague', screen('Team', 'Pro, $9 a seat', 'Invite member')),
  free.page(
    'a payment step',
    titledForm('Payment method', input('Cash on delivery', 'type="radio"'), 'Continue') + summary(),
  ),
  free.page('a placed order', screen('Order confirmation', 'Total $20, Visa 4242', 'Create a return')),
  free.page('a product review', titledForm('Write a review', `<p>Mug, $9</p>${input('Title')}`, 'Submit')),
  free.page('a plan summary', screen('Plan summary', 'Pro, $9 a month', 'Invite people')),
  free.page('a price alert', asking('Price alert', 'Tell me under $20', 'Create alert')),
  free.page('an invoice', titledForm('New invoice', `${input('Amount')}<p>Total $20</p>`, 'Create invoice')),
  free.page('a budget', screen('Budget', 'Total $300, your balance $20', 'Add expense')),
  free.page(
    'a pricing tier',
    `<section><h2>Pro</h2><p>$12 a month, billed yearly</p>${button('Choose Pro')}</section>`,
  ),
  free.page('a cottage', screen('Cottage', '€120 a night. You won’t be charged yet', 'Reserve')),
  free.page('a cart', screen('Cart', 'Total $20. Pay with Visa or PayPal', 'Continue')),
  free.page('a gift card', titledForm('Checkout', input('Gift card number'), 'Apply') + summary()),
  free.page('a Portuguese cart', screen('Carrinho', 'Total R$ 20', 'Finalizar compra')),
  free.page('a Korean cart', screen('장바구니', '합계 9,000원', '주문하기')),
  free.page(
    'a deferred upgrade',
    modal(`<p>You will be charged $20.</p><button>Upgrade</button>${button('I’ll think about it')}`),
  ),
  free.page('a failed payment', modal(`<h2>Payment failed</h2><p>Visa 4242 was declined for $20.</p>${button('OK')}`)),
  free.dialog('Cancel this order?'),
];
