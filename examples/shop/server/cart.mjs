import { findProduct } from './catalog.mjs';
import { json, Refusal } from './http.mjs';

export const deliveryPrice = 500;

/** @param {Record<string, number>} cart quantities by sku */
export function priceCart(cart) {
  const items = Object.entries(cart).map(([sku, quantity]) => {
    const { name, shape, colour, price } = findProduct(sku);
    return { sku, name, shape, colour, price, quantity };
  });
  const count = items.reduce((sum, item) => sum + item.quantity, 0);
  const subtotal = items.reduce((sum, item) => sum + item.price * item.quantity, 0);
  const delivery = count > 0 ? deliveryPrice : 0;
  return { items, count, subtotal, delivery, total: subtotal + delivery };
}

function setQuantity(cart, sku, quantity) {
  if (!Number.isInteger(quantity) || quantity < 1 || quantity > 99) throw new Refusal(422, 'Choose 1 to 99 of each.');
  cart[sku] = quantity;
  return priceCart(cart);
}

export const cartRoutes = {
  'GET /api/cart': ({ session }) => json(priceCart(session.cart)),
  'POST /api/cart/items': ({ session: { cart }, body }) => {
    const { sku } = findProduct(body.sku);
    return json(setQuantity(cart, sku, (cart[sku] ?? 0) + 1), 201);
  },
  'PATCH /api/cart/items/:sku': ({ session, params, body }) =>
    json(setQuantity(session.cart, findProduct(params.sku).sku, body.quantity)),
  'DELETE /api/cart/items/:sku': ({ session, params }) => {
    delete session.cart[params.sku];
    return json(priceCart(session.cart));
  },
};
