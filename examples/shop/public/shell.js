// What surrounds every page: the session, the navigation bar and the toast.
import { html } from './html.js';

// Long enough to read one sentence.
const toastMs = 4000;
let toastTimer;

export const session = { user: null, cartCount: 0 };

export function navigate(path, { replace = false } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', path);
  dispatchEvent(new PopStateEvent('popstate'));
}

export function drawNavigation() {
  const signIn = location.pathname === '/login' ? '' : html`<a href="/login">Sign in</a>`;
  const signedIn = html`<a href="/orders">Orders</a><a href="/account">Account</a>
    <button class="plain" data-click="signOut">Sign out</button>`;
  document.querySelector('nav').innerHTML = html`<a href="/">Products</a>${session.user ? signedIn : signIn}
    <span><a href="/cart">Cart</a> <span id="cart-count">${session.cartCount}</span></span>`;
}

export function showCartCount(count) {
  session.cartCount = count;
  document.querySelector('#cart-count').textContent = count;
}

export function toast(message) {
  const element = document.querySelector('#toast');
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), toastMs);
}
