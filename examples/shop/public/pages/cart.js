import { api } from '../api.js';
import { art } from '../art.js';
import { html } from '../html.js';
import { money } from '../money.js';
import { totals } from '../parts.js';
import { navigate, showCartCount } from '../shell.js';

function row(item) {
  return html`<tr>
    <td><div class="item">${art(item)}<a href="/products/${item.sku}">${item.name}</a></div></td>
    <td>${money(item.price)}</td>
    <td><input type="number" aria-label="Quantity" min="1" max="99" required value="${item.quantity}"
      data-input="setQuantity" data-sku="${item.sku}"></td>
    <td><button class="quiet" data-click="remove" data-sku="${item.sku}">Remove</button></td>
  </tr>`;
}

async function setQuantity(input) {
  if (!input.validity.valid) return;
  const summary = document.querySelector('#summary');
  const updated = await api('PATCH', `/api/cart/items/${input.dataset.sku}`, { quantity: input.valueAsNumber });
  showCartCount(updated.count);
  summary.innerHTML = totals(updated);
}

async function remove(button) {
  const { count } = await api('DELETE', `/api/cart/items/${button.dataset.sku}`);
  showCartCount(count);
  navigate(location.href, { replace: true });
}

export async function cart() {
  const contents = await api('GET', '/api/cart');
  const empty = html`<section class="panel narrow">
    <h1>Your cart</h1><p class="muted">Your cart is empty.</p><a class="button" href="/">Browse products</a>
  </section>`;
  const filled = html`<div class="columns">
    <div class="panel"><table>
      <caption><h1>Your cart</h1></caption>
      <thead><tr><th>Product</th><th>Price</th><th>How many</th><td></td></tr></thead>
      <tbody>${contents.items.map(row)}</tbody>
    </table></div>
    <div class="panel">
      <h2>Summary</h2><div id="summary">${totals(contents)}</div><a class="button" href="/checkout">Checkout</a>
    </div>
  </div>`;
  return { title: 'Your cart', body: contents.count > 0 ? filled : empty, actions: { setQuantity, remove } };
}
