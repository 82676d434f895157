const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** The words of paths, GraphQL fields and procedure names. Nouns are singular; a plural matches too. */
export const OPERATION = {
  deleteVerbs: words('delete del destroy remove purge erase wipe terminate trash loeschen supprimer eliminar excluir'),
  /** They delete only an account. */
  closeVerbs: words('close deactivate cancel'),
  /** Deleting it, or something in it, loses nothing. */
  holders: words(`cart basket bag trolley checkout minicart warenkorb panier carrito session wishlist favorite favourite
    compare cache`),
  /** Deleting it loses nothing. */
  transient: words(`lineitem logout signout login auth filter search like reaction star follow lock presence typing
    consent cookie`),
  /** Deleting a token or a subscription here is signing out or muting. */
  ephemeral: words('auth oauth push'),
  /** Transient only when it is taken off something else. */
  detachable: words('coupon promo promotion discount voucher code line'),

  createVerbs: words('create new add insert make'),
  commitVerbs: words('place submit complete confirm finalize finalise finish process capture execute commit authorize'),
  buyVerbs: words('pay buy purchase charge donate placeorder buynow kaufen bestellen bezahlen payer pagar comprar'),
  /** Creating or confirming one is a purchase. */
  purchases: words(`order payment purchase charge booking reservation donation transaction subscription bestellung
    commande pedido ordine`),
  /** Free to create, and a purchase to confirm. */
  checkouts: words('checkout cart basket intent'),
  /** A purchase only with a plan or a price. */
  subscribeVerbs: words('subscribe upgrade renew'),
  /** Where a change of plan is paid for. */
  billing: words('billing subscription plan'),
  /** After a verb of buying, it names something about a purchase: payOptions. */
  aboutBuying: words('history option method status summary detail later type button config'),
  /** Makes "order" or "subscription" mean something else. */
  notForSale: words('sort display column tab work draft newsletter push notification email mailing topic webhook'),

  signUpVerbs: words('signup register registration registrieren inscription registro cadastro'),
  accounts: words('user account customer member signup registration identity profile me'),
  /** Something to register that is no account. */
  notAccounts: words('newsletter waitlist mailing device push notification event webinar webauthn passkey worker'),
  /** Where a password is sent for an account that exists. */
  existingAccount: words(
    'login signin session password reset recover recovery forgot setting profile update change edit',
  ),

  /** An operation with one of these only reads or checks. */
  readVerbs: words(`get list fetch find search query load check validate preview calculate estimate quote count can
    is has view track export filter lookup`),
  /** They say nothing about what an operation does. */
  filler: words(`api rest rpc trpc ajax json php aspx html htm do action mutation service my mine now guest wc
    woocommerce bulk batch all many one async and the`),
  /** What follows one does not name the object: createOrderFromCart. */
  prepositions: words('with from for to by via as'),
  /** Endpoints that report what happened, in the same words that would make it happen. */
  telemetry: words('analytic track tracking collect telemetry metric log beacon rum event envelope'),
};

/** Tested on the name of a field or query parameter, in lower case with no separators. */
export const KEYS = {
  action: /^(action|op|submitaction)$/,
  /** It may name an operation, or hold a user's own words. */
  command: /^(operation|cmd|command|do|intent|task|method|act|mode|route|wcajax|handler)$/,
  /** A form names its submit button. */
  button: /^(btn|submit)?(delete|destroy|register|signup)(account|user|btn|button)?$|placeorder$/,
  card: /card|^cc|^pan$|^number$|accountnumber/,
  otherCard: /gift|loyalty|member/,
  cardSecret: /(cvv|cvc|csc)2?$|cardnumber$|ccnum(ber)?$|^iban$/,
  paymentToken: /^(stripetoken|paymentmethodnonce|paymentnonce|paymenttoken|cardtoken|cardnonce)$/,
  payment: /pay|card|amount|total|confirm/,
  plan: /plan|price|tier|amount|pay|interval|seat|product|sku/,
  item: /id$|sku|item|product|plan|amount|confirm|token/,
  step: /^(step|stage|section)$/,
  search: /^(q|query|search\w*|filters?|page\w*|perpage|limit|offset|cursor|sort\w*|orderby|status|from|to|keywords?)$/,
  password: /pass(word|wd)?[12]?$|pwd|password/,
  confirmation: /confirm|repeat|retype|again|verify|2$/,
  existingAccount: /^(old|current|existing)pass|^(reset(password)?)?(token|code|key)$/,
  identity: /e?mail|username|^login$|^name$|phone/,
};

/** The status of an order that has been committed. */
export const PLACED = /^(paid|placed|submitted|confirmed)$/i;

/** A checkout step that a request may name, and that comes before the last. */
export const EARLY_STEP = /address|shipping|delivery|contact|information|start|init|^[12]$/i;

/** Paths of payment and identity services whose words do not give them away. A sandbox may serve them from any host. */
export const PROVIDER_PATHS = [
  { grant: 'purchase', provider: 'Stripe', path: /\/v1\/(payment_pages|setup_intents)\/[^/]+\/confirm$/ },
  { grant: 'purchase', provider: 'Stripe', path: /\/v1\/confirmation_tokens$/ },
  { grant: 'purchase', provider: 'PayPal', path: /\/v2\/checkout\/orders\/[^/]+\/confirm-payment-source$/ },
  { grant: 'purchase', provider: 'Braintree', path: /\/client_api\/v1\/payment_methods\// },
  { grant: 'purchase', provider: 'Adyen', path: /\/(v\d+\/payments\/details|sessions\/[^/]+\/paymentDetails)$/ },
  { grant: 'purchase', provider: 'Square', path: /\/v2\/card-nonce$/ },
  { grant: 'purchase', provider: 'Razorpay', path: /\/payments\/create\/\w+$/ },
  { grant: 'purchase', provider: 'Magento', path: /\/V1\/(guest-)?carts\/[^/]+\/(payment-information|order)$/ },
  { grant: 'purchase', provider: 'RevenueCat', path: /^\/v1\/receipts$/ },
  { grant: 'signup', provider: 'Okta', path: /\/idp\/idx\/enroll\/new$/ },
  { grant: 'signup', provider: 'Firebase', path: /\/relyingparty\/signupNewUser$/ },
] as const;

/** Operations of commerce platforms whose words do not give them away, in lower case with no separators. */
export const PURCHASE_OPERATIONS = words('submitforcompletion cartsubmitforcompletion tokenizecreditcard');
