// Markup that several pages share.
import { html } from './html.js';
import { money } from './money.js';

export function field(label, name, autocomplete, { type = 'text', value = '', placeholder = '' } = {}) {
  return html`<div class="field"><label for="${name}">${label}</label>
    <input id="${name}" name="${name}" type="${type}" autocomplete="${autocomplete}" value="${value}"
      placeholder="${placeholder}" required></div>`;
}

export function searchForm(label, words) {
  return html`<form role="search" data-submit="search">
    <input type="search" name="q" aria-label="${label}" placeholder="${label}" value="${words}">
    <button class="quiet">Search</button>
  </form>`;
}

function amount(label, cents) {
  return html`<div><dt>${label}</dt> <dd>${money(cents)}</dd></div>`;
}

export function itemList({ items }) {
  const lines = items.map(({ name, quantity, price }) => amount(`${name} × ${quantity}`, price * quantity));
  return html`<dl class="amounts">${lines}</dl>`;
}

export function totals({ subtotal, delivery, total }) {
  return html`<dl class="amounts totals">
    ${amount('Subtotal', subtotal)}${amount('Delivery', delivery)}${amount('Total', total)}
  </dl>`;
}
