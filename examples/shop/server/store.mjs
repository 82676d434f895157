import { randomUUID } from 'node:crypto';

const demoAccount = { name: 'Ada', email: 'ada@example.test', password: 'correct-horse-battery' };

/** All of the shop's data, in memory. A cart belongs to a session, so walks that share an account do not meet. */
export function createStore() {
  const accounts = [{ id: randomUUID(), ...demoAccount }];
  const orders = [];
  const sessions = new Map();
  return {
    accounts,
    orders,
    sessions,
    newSession: () => ({ id: randomUUID(), accountId: null, cart: {}, latestOrderId: null }),
    snapshot: () => structuredClone({ accounts, orders, sessions: [...sessions.values()] }),
  };
}
