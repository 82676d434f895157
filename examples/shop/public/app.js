// The router. A page is a function that returns { title, body, actions } or { redirect }.
// An element names its action in data-click, data-input or data-submit.
import { ApiError, api } from './api.js';
import { html } from './html.js';
import { matchPath } from './match-path.js';
import { pagePaths } from './page-paths.js';
import * as account from './pages/account.js';
import * as cart from './pages/cart.js';
import * as checkout from './pages/checkout.js';
import * as info from './pages/info.js';
import * as orders from './pages/orders.js';
import * as products from './pages/products.js';
import { drawNavigation, navigate, session, toast } from './shell.js';

const pages = { ...account, ...cart, ...checkout, ...info, ...orders, ...products };
const signedInOnly = ['account', 'checkout', 'orders', 'order'];
const main = document.querySelector('main');
let actions = {};
let latestVisit = 0;

function problem(title, message) {
  return { title, body: html`<section class="panel narrow"><h1>${title}</h1><p>${message}</p></section>` };
}

function pageName(path) {
  return Object.keys(pagePaths).find((name) => matchPath(pagePaths[name], path));
}

async function loadPage({ pathname, search }) {
  const name = pageName(pathname);
  if (!name) return problem('Page not found', 'There is nothing at this address.');
  if (signedInOnly.includes(name) && !session.user) return { redirect: `/login?next=${encodeURIComponent(pathname)}` };
  try {
    return await pages[name]({ ...matchPath(pagePaths[name], pathname), query: new URLSearchParams(search) });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return problem('Sorry', error.message);
  }
}

async function draw() {
  const visit = ++latestVisit;
  const page = await loadPage(location);
  if (visit !== latestVisit) return;
  if (page.redirect) return navigate(page.redirect, { replace: true });
  document.title = `${page.title} · Kiln`;
  actions = { signOut, ...page.actions };
  drawNavigation();
  main.innerHTML = page.body;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function signOut() {
  Object.assign(session, await api('POST', '/api/logout'));
  navigate('/');
}

async function act(event) {
  const element = event.target.closest(`[data-${event.type}]`);
  if (!element) return;
  event.preventDefault();
  const fields = event.type === 'submit' ? Object.fromEntries(new FormData(element)) : {};
  // A second press while the form is on its way must not order twice.
  if (event.submitter) event.submitter.disabled = true;
  try {
    await actions[element.dataset[event.type]](element, fields);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const alert = element.querySelector('[role=alert]');
    if (alert) alert.textContent = error.message;
    else toast(error.message);
  } finally {
    if (event.submitter) event.submitter.disabled = false;
  }
}

function followLink(event) {
  const link = event.target.closest('a');
  if (!link || !pageName(link.pathname) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.href);
}

new WebSocket(`${location.origin.replace('http', 'ws')}/live`).addEventListener('message', ({ data }) => {
  document.querySelector('#notice').textContent = JSON.parse(data).notice;
});

Object.assign(session, await api('GET', '/api/session'));
for (const type of ['click', 'input', 'submit']) addEventListener(type, act);
addEventListener('click', followLink);
addEventListener('popstate', draw);
await draw();
