/** Prefixes that only live keys have. Key characters must follow the prefix, so that prose does not match. */
const LIVE_KEYS: Record<string, RegExp> = {
  // Clerk's publishable keys share the prefix, and are base64 of a host name that starts with "clerk.".
  // So do Magic's keys, which are 16 hexadecimal capitals. Stripe's have at least 24 characters.
  Stripe: /(?:pk|sk|rk)_live_(?!Y2xlcmsu|[A-F\d]{16}(?![A-Za-z\d]))[A-Za-z\d]{4}/,
  Razorpay: /rzp_live_[A-Za-z\d]{8}/,
  Braintree: /production_[a-z\d]{8}_[a-z\d]{16}(?![a-z\d])|access_token(?:\$|%24)production(?:\$|%24)[a-z\d]{8}/,
  Square: /sq0(?:idp|atp|csp)-[\w-]{20}/,
  Paddle: /pdl_live_apikey_[a-z\d]{8}/,
  Klarna: /klarna_live_(?:api|client)_\w{8}/,
  Flutterwave: /FLW(?:PUB|SEC)K-[a-f\d]{32}/,
};

/** A key starts at a word boundary or after a percent-encoded separator. Square's test keys start with "sandbox-". */
const START = '(?:(?<![A-Za-z\\d])|(?<=%[\\dA-Fa-f]{2}))(?<!sandbox-)';
const PATTERNS = Object.entries(LIVE_KEYS).map(([provider, { source }]) => ({
  provider,
  pattern: new RegExp(`${START}(?:${source})`),
}));

/** The provider whose live payment key is in the text: a request's address, headers and body. */
export function findLiveKey(text: string): string | undefined {
  // A server-side key is sent as the user name in basic authentication.
  const basic = [...text.matchAll(/\bBasic ([A-Za-z\d+/]{16,400})/g)].map(([, encoded = '']) =>
    Buffer.from(encoded, 'base64').toString(),
  );
  return PATTERNS.find(({ pattern }) => [text, ...basic].some((part) => pattern.test(part)))?.provider;
}
