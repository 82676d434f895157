import { api } from '../api.js';
import { art } from '../art.js';
import { html } from '../html.js';
import { money } from '../money.js';
import { searchForm } from '../parts.js';
import { navigate, session, showCartCount, toast } from '../shell.js';

async function addToCart({ dataset: { sku } }) {
  const { items, count } = await api('POST', '/api/cart/items', { sku });
  showCartCount(count);
  toast(`Added ${items.find((item) => item.sku === sku).name} to your cart`);
}

function card(item) {
  return html`<li>${art(item)}
    <h2><a href="/products/${item.sku}">${item.name}</a></h2> <span>${money(item.price)}</span>
    <button class="quiet" data-click="addToCart" data-sku="${item.sku}">Add to cart</button>
  </li>`;
}

export async function home({ query }) {
  const words = query.get('q') ?? '';
  const found = await api('GET', `/api/products${location.search}`);
  const greeting = session.user ? `Welcome back, ${session.user.name}` : 'Ten shapes, six glazes, made to be used.';
  const results = `${found.length} ${found.length === 1 ? 'result' : 'results'} for ${words}`;
  return {
    title: 'Products',
    body: html`<div class="heading">
        <div><h1>Everyday stoneware</h1><p class="muted">${words ? results : greeting}</p></div>
        ${searchForm('Search products', words)}
      </div>
      <ul class="products" aria-label="Catalogue">${found.map(card)}</ul>`,
    actions: { addToCart, search: (_, fields) => navigate(`/?${new URLSearchParams(fields)}`) },
  };
}

export async function product({ sku }) {
  const product = await api('GET', `/api/products/${sku}`);
  return {
    title: product.name,
    body: html`<article class="columns product">${art(product)}
      <div>
        <h1>${product.name}</h1>
        <p class="price">${money(product.price)}</p>
        <p>${product.blurb}</p>
        <button data-click="addToCart" data-sku="${product.sku}">Add to cart</button>
        <button class="quiet" data-click="showDimensions">Show dimensions</button>
        <p id="dimensions" class="muted"></p>
      </div>
    </article>`,
    actions: {
      addToCart,
      showDimensions() {
        document.querySelector('#dimensions').textContent = product.size;
      },
    },
  };
}
