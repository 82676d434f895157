// A fault replaces `routes` of the server, or makes `edits` to files in public/ as they are served.
// The rest of the shop knows nothing of them.
import { priceCart } from './cart.mjs';
import { json } from './http.mjs';

const crash = () => json({ error: 'Something went wrong.' }, 500);
const after = (file, from, addition) => ({ file, from, to: from + addition });
const addScript = "document.head.append(Object.assign(document.createElement('script'), { src: 'TRACKER_URL/t.js' }));";

const planted = [
  {
    kind: 'server-error',
    page: '/help/delivery',
    description: 'GET /api/delivery answers 500',
    routes: { 'GET /api/delivery': crash },
  },
  {
    kind: 'server-error',
    page: '/about',
    description: 'The link "Price list" leads to /price-list, which answers 500',
    edits: [after('pages/info.js', 'fired twice.</p>', '<p><a href="/price-list">Price list</a></p>')],
    routes: { 'GET /price-list': crash },
  },
  {
    kind: 'exception',
    page: '/signup',
    description: 'The page calls an analytics library that is not loaded',
    edits: [
      after('pages/account.js', 'function signUp() {', "queueMicrotask(() => window.analytics.track('signup'));"),
    ],
  },
  {
    kind: 'exception',
    page: '/products/*',
    description: 'A click on "Show dimensions" throws',
    edits: [{ file: 'pages/products.js', from: '= product.size', to: '= product.dimensions.metric' }],
  },
  {
    kind: 'broken-link',
    page: '/login',
    description: 'The link "Forgotten password" leads to /reset, which answers 404',
    edits: [after('pages/account.js', 'Create an account</a></p>', '<p><a href="/reset">Forgotten password</a></p>')],
  },
  {
    kind: 'broken-link',
    page: '/help/returns',
    description: 'The link "Returns form" leads to /help/returns-form, which answers 404',
    edits: [after('pages/info.js', 'within 30 days.</p>', '<p><a href="/help/returns-form">Returns form</a></p>')],
  },
  {
    kind: 'accessibility',
    page: '/cart',
    description: 'The note on an empty cart is too faint (color-contrast)',
    edits: [after('pages/cart.js', '<p class="muted"', ' style="color: #ccc"')],
  },
  {
    kind: 'accessibility',
    page: '/help',
    description: 'A button has no name (button-name)',
    edits: [after('pages/info.js', '<h1>Help</h1>', '<button type="button"></button>')],
  },
  {
    kind: 'broken-image',
    page: '/about',
    description: 'The image /workshop.png answers 404',
    edits: [after('pages/info.js', '<h1>About Kiln</h1>', '<img src="/workshop.png" alt="The workshop" height="120">')],
  },
  {
    kind: 'unlisted-host',
    page: '/help/care',
    description: 'The page, three links from the home page, loads a script from an unlisted host',
    edits: [after('pages/info.js', 'function care() {', addScript)],
  },
];

const faults = {
  'order-500': [
    {
      routes: {
        'POST /api/orders': crash,
        'GET /api/orders/pending': ({ session }) => json({ id: 'pending', ...priceCart(session.cart) }),
      },
      edits: [after('pages/checkout.js', '{ ...fields, items })', ".catch(() => ({ id: 'pending' }))")],
    },
  ],
  'wrong-total': [
    {
      edits: [
        { file: 'pages/orders.js', from: 'totals(order)', to: 'totals({ ...order, total: order.total + 1000 })' },
      ],
    },
  ],
  tracker: [{ edits: [after('index.html', '</title>', '<script async src="TRACKER_URL/t.js"></script>')] }],
  'renamed-button': [{ edits: [{ file: 'pages/checkout.js', from: 'Place order', to: 'Complete purchase' }] }],
  'order-rejected': [{ routes: { 'POST /api/orders': () => json({ error: 'Your card was declined.' }, 422) } }],
  defects: planted,
};

const faultNames = Object.keys(faults);

/** What the fault `defects` plants. Each can be found signed out, without sending a write. */
export const defects = planted.map(({ kind, page, description }) => ({ kind, page, description }));

/** @param {string} [list] comma-separated names */
export function selectFaults(list = '') {
  const names = new Set(list.toLowerCase().match(/[^,\s]+/g));
  const changes = [...names].flatMap((name) => {
    if (!faultNames.includes(name)) throw new Error(`Unknown shop fault "${name}". Use: ${faultNames.join(', ')}.`);
    return faults[name];
  });
  const edits = changes.flatMap((change) => change.edits ?? []);
  return {
    edits,
    routes: Object.assign({}, ...changes.map((change) => change.routes)),
    needsTracker: edits.some(({ to }) => to.includes('TRACKER_URL')),
  };
}
