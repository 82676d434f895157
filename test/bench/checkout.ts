/** The example's `checkout` goal, as the peers' agents are given it. */
export const INTENT = 'Sign in and buy one blue mug.';
export const SIGN_IN = { Email: 'ada@example.test', Password: 'correct-horse-battery' };
export const PAYMENT = {
  'Full name': 'Ada Example',
  Address: '12 Pottery Lane',
  City: 'Springfield',
  Postcode: '62704',
  'Card number': '4242 4242 4242 4242',
  Expiry: '12/34',
};
