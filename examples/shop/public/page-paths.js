/** Each page's path, by the name of the function in pages/ that draws it. The server answers 404 for any other. */
export const pagePaths = {
  home: '/',
  product: '/products/:sku',
  signIn: '/login',
  signUp: '/signup',
  account: '/account',
  cart: '/cart',
  checkout: '/checkout',
  orders: '/orders',
  order: '/orders/:id',
  about: '/about',
  help: '/help',
  delivery: '/help/delivery',
  returns: '/help/returns',
  care: '/help/care',
};
