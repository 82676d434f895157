import { randomUUID } from 'node:crypto';
import { priceCart } from './cart.mjs';
import { validFields } from './fields.mjs';
import { json, Refusal } from './http.mjs';

function accountOf({ store, session }) {
  return store.accounts.find(({ id }) => id === session.accountId);
}

function findByEmail(store, email) {
  return store.accounts.find((account) => account.email.toLowerCase() === String(email).toLowerCase());
}

export function requireAccount(context) {
  const account = accountOf(context);
  if (!account) throw new Refusal(401, 'Sign in first.');
  return account;
}

function describeSession(context, status) {
  const account = accountOf(context);
  const user = account ? { name: account.name, email: account.email } : null;
  return json({ user, cartCount: priceCart(context.session.cart).count }, status);
}

export const accountRoutes = {
  'GET /api/session': (context) => describeSession(context),
  'POST /api/session': (context) => {
    const account = findByEmail(context.store, context.body.email);
    if (!account || account.password !== context.body.password) throw new Refusal(401, 'Wrong email or password.');
    context.session.accountId = account.id;
    return describeSession(context);
  },
  'POST /api/logout': (context) => {
    Object.assign(context.session, { accountId: null, cart: {} });
    return describeSession(context);
  },
  'POST /api/accounts': (context) => {
    const account = { id: randomUUID(), ...validFields(context.body, ['name', 'email', 'password']) };
    if (findByEmail(context.store, account.email)) throw new Refusal(409, 'That email already has an account.');
    context.store.accounts.push(account);
    context.session.accountId = account.id;
    return describeSession(context, 201);
  },
  'PATCH /api/account': (context) => {
    Object.assign(requireAccount(context), validFields(context.body, ['name']));
    return describeSession(context);
  },
  'DELETE /api/account': (context) => {
    const { accounts } = context.store;
    accounts.splice(accounts.indexOf(requireAccount(context)), 1);
    return describeSession(context);
  },
};
