import { accountRoutes } from './accounts.mjs';
import { cartRoutes, deliveryPrice } from './cart.mjs';
import { findProduct, searchProducts } from './catalog.mjs';
import { json } from './http.mjs';
import { orderRoutes } from './orders.mjs';

export const apiRoutes = {
  'GET /api/products': ({ query }) => json(searchProducts(query.get('q') ?? '')),
  'GET /api/products/:sku': ({ params }) => json(findProduct(params.sku)),
  'GET /api/delivery': () => json({ price: deliveryPrice }),
  'GET /api/stats': ({ store }) => json({ orders: store.orders.length, accounts: store.accounts.length }),
  ...accountRoutes,
  ...cartRoutes,
  ...orderRoutes,
  'GET /api/*': () => json({ error: 'There is no such address.' }, 404),
};
