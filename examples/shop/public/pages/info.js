import { api } from '../api.js';
import { html } from '../html.js';
import { money } from '../money.js';

function article(title, content) {
  return { title, body: html`<article class="panel narrow">${content}</article>` };
}

export function about() {
  return article('About', html`<h1>About Kiln</h1><p>Each piece is thrown, glazed and fired twice.</p>`);
}

export function help() {
  return article(
    'Help',
    html`<h1>Help</h1><p><a href="/help/delivery">Delivery</a></p><p><a href="/help/returns">Returns</a></p>`,
  );
}

export async function delivery() {
  const { price } = await api('GET', '/api/delivery');
  return article('Delivery', html`<h1>Delivery</h1><p>One parcel or ten, delivery costs ${money(price)}.</p>`);
}

export function returns() {
  return article(
    'Returns',
    html`<h1>Returns</h1><p>Send anything back within 30 days.</p>
      <p>Stained, but not broken? See <a href="/help/care">Caring for stoneware</a>.</p>`,
  );
}

export function care() {
  return article('Care', html`<h1>Caring for stoneware</h1><p>Baking soda lifts tea stains. Dishwashers are fine.</p>`);
}
