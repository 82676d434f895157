import { api } from '../api.js';
import { html } from '../html.js';
import { field, itemList, totals } from '../parts.js';
import { navigate, showCartCount } from '../shell.js';

export async function checkout() {
  const cart = await api('GET', '/api/cart');
  if (cart.count === 0) return { redirect: '/cart' };
  return {
    title: 'Checkout',
    body: html`<div class="columns">
      <form class="panel" data-submit="placeOrder">
        <h1>Checkout</h1>
        ${field('Full name', 'name', 'name')}
        ${field('Address', 'address', 'address-line1')}
        <div class="pair">${field('City', 'city', 'address-level2')}${field('Postcode', 'postcode', 'postal-code')}</div>
        <div class="pair">
          ${field('Card number', 'cardNumber', 'cc-number')}
          ${field('Expiry', 'expiry', 'cc-exp', { placeholder: 'MM/YY' })}
        </div>
        <p role="alert"></p>
        <button>Place order</button>
      </form>
      <div class="panel"><h2>Summary</h2>${itemList(cart)}${totals(cart)}</div>
    </div>`,
    actions: {
      async placeOrder(_, fields) {
        const items = cart.items.map(({ sku, quantity }) => ({ sku, quantity }));
        const order = await api('POST', '/api/orders', { ...fields, items });
        showCartCount(0);
        navigate(`/orders/${order.id}`);
      },
    },
  };
}
