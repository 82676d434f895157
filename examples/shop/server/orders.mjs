import { randomBytes } from 'node:crypto';
import { money } from '../public/money.js';
import { requireAccount } from './accounts.mjs';
import { priceCart } from './cart.mjs';
import { validFields } from './fields.mjs';
import { json, Refusal } from './http.mjs';

function ordersOf(context) {
  const account = requireAccount(context);
  return context.store.orders.filter((order) => order.accountId === account.id);
}

function findOrder(context, id) {
  const order = ordersOf(context).find((candidate) => candidate.id === id);
  if (!order) throw new Refusal(404, 'There is no such order.');
  return order;
}

function placeOrder(context) {
  const { store, session, body } = context;
  const account = requireAccount(context);
  const cart = priceCart(session.cart);
  if (cart.count === 0) throw new Refusal(422, 'Your cart is empty.');
  const shipTo = validFields(body, ['name', 'address', 'city', 'postcode']);
  validFields(body, ['cardNumber', 'expiry']);
  const order = { id: randomBytes(5).toString('hex'), accountId: account.id, paid: true, shipTo, ...cart };
  store.orders.push(order);
  Object.assign(session, { cart: {}, latestOrderId: order.id });
  return json(order, 201);
}

function searchOrders(context) {
  const query = (context.query.get('q') ?? '').trim().toLowerCase();
  const matches = ({ id, items }) => id.includes(query) || items.some(({ name }) => name.toLowerCase().includes(query));
  return json(ordersOf(context).filter(matches).reverse());
}

function receipt({ id, items, delivery, total }) {
  const lines = items.map(({ quantity, name, price }) => `${quantity} x ${name}: ${money(price * quantity)}`);
  return {
    status: 200,
    type: 'text/plain',
    headers: { 'content-disposition': `attachment; filename="receipt-${id}.txt"` },
    body: [`Kiln order ${id}`, ...lines, `Delivery: ${money(delivery)}`, `Total: ${money(total)}`, ''].join('\n'),
  };
}

export const orderRoutes = {
  'POST /api/orders': placeOrder,
  'GET /api/orders': searchOrders,
  // This session's latest, so that an order from an earlier walk cannot satisfy an oracle.
  'GET /api/orders/latest': (context) => json(findOrder(context, context.session.latestOrderId)),
  'GET /api/orders/:id': (context) => json(findOrder(context, context.params.id)),
  'GET /api/orders/:id/receipt': (context) => receipt(findOrder(context, context.params.id)),
};
