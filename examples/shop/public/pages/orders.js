import { api } from '../api.js';
import { html } from '../html.js';
import { money } from '../money.js';
import { itemList, searchForm, totals } from '../parts.js';
import { navigate } from '../shell.js';

export async function order({ id }) {
  const order = await api('GET', `/api/orders/${id}`);
  return {
    title: 'Order confirmed',
    body: html`<section class="panel narrow">
      <h1>Thank you</h1>
      <p class="muted">Order ${order.id} is on its way.</p>
      ${itemList(order)}${totals(order)}
      <a class="button" href="/api/orders/${order.id}/receipt" download>Download receipt</a>
    </section>`,
  };
}

function row({ id, items, total }) {
  return html`<tr>
    <td><a href="/orders/${id}">${id}</a></td>
    <td>${items.map(({ name }) => name).join(', ')}</td>
    <td>${money(total)}</td>
  </tr>`;
}

export async function orders({ query }) {
  const found = await api('GET', `/api/orders${location.search}`);
  const table = html`<table aria-label="Order history">
    <thead><tr><th>Order</th><th>Items</th><th>Total</th></tr></thead>
    <tbody>${found.map(row)}</tbody>
  </table>`;
  return {
    title: 'Order history',
    body: html`<div class="heading"><h1>Order history</h1>${searchForm('Search orders', query.get('q') ?? '')}</div>
      <div class="panel">${found.length > 0 ? table : 'No orders found.'}</div>`,
    actions: { search: (_, fields) => navigate(`/orders?${new URLSearchParams(fields)}`) },
  };
}
