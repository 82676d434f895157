import { alert, button, cell, field, group, page, table, text, toggle, view } from './views.ts';

export const PASSWORD = 'correct-horse-battery';

/** A shop with a sign-in, a cart and a checkout. `backend` is the server state, which survives a restart. */
export function shopApp() {
  const backend = { orders: [], accounts: [] };
  const render = (device) => {
    const { state, keychain } = device;
    const go = (screen) => () => device.show(screen);
    const signIn = () => {
      if (state.password === PASSWORD) keychain.token = state.email;
      device.show(keychain.token ? 'products' : 'signIn');
    };
    const add = (name) => () => Object.assign(state, { cart: name });
    const product = (name, price) =>
      cell([text(name), text(price), button('Add to cart', add(name), { trailing: true })]);
    const dismissing = (work) => () => {
      device.system = undefined;
      work?.();
    };
    const offerPro = () => {
      const subscribe = dismissing(() => backend.orders.push('Pro') && device.show('thanks'));
      device.system = () =>
        group(text('Shop Pro'), text('$9.99 per month'), button('Close', dismissing()), button('Subscribe', subscribe));
    };
    const screens = {
      signIn: () =>
        page('Welcome', [
          field('Email', state, 'email'),
          field('Password', state, 'password', { type: 'SecureTextField', enter: signIn }),
          button('Sign In', signIn),
          button('Sign in with Apple', () => backend.accounts.push('apple')),
        ]),
      products: () =>
        page('Products', table([product('Red mug', '$11.00'), product('Blue mug', '$12.00')]), [
          button('Cart', go('cart'), { trailing: true }),
        ]),
      cart: () => page('Your cart', [cell([text(state.cart ?? 'Empty')]), button('Checkout', go('checkout'))]),
      checkout: () =>
        page('Checkout', [
          field('Card number', state, 'card'),
          toggle('Gift wrap', state, 'wrap'),
          text('Total $12.00'),
          button('Place order', () => backend.orders.push(state.cart) && device.show('thanks')),
        ]),
      thanks: () => page('Order', text('Thank you')),
      more: () =>
        page('More', [
          text('Balance'),
          cell([text('Savings'), text('$42', { name: 'balance', trailing: true })], { label: 'Savings, $42' }),
          button('See Pro', offerPro),
          button('Crash', () => device.stop()),
          view('Cell', '', { children: [text('Coins'), button('$0.99', () => backend.orders.push('Coins'))] }),
          button('Nearby', () => {
            const answer = (label) => button(label, dismissing(go(label === 'Don’t Allow' ? 'more' : 'thanks')));
            device.system = () =>
              alert(
                'Allow “Shop” to use your location?',
                ['Allow Once', 'Allow While Using App', 'Don’t Allow'].map(answer),
              );
          }),
          button('Manage', () => {
            device.system = () =>
              alert('Apple Account', [field('Password', state, 'apple', { type: 'SecureTextField' }), button('OK')]);
          }),
        ]),
    };
    return screens[state.screen ?? (keychain.token ? 'products' : 'signIn')]();
  };
  return { backend, render };
}
