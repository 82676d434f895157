const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** The words of paths, GraphQL fields and procedure names. Nouns are singular; a plural matches too. */
export const OPERATION = {
  deleteVerbs:
    words(`delete del destroy remove purge erase wipe terminate trash expunge truncate unlink deletion erasure
    harddelete softdelete bulkdelete batchdelete massdelete deleteall deleteaccount deleteuser loeschen loschen entfernen
    supprimer suppression eliminar borrar excluir apagar elimina cancella verwijderen verwijder usun smazat radera`),
  /** These delete only when their object is one of the `stores`. */
  emptyVerbs: words('empty clear drop prune flush'),
  stores: words('trash bin history table database collection index data message log'),
  restoreVerbs: words('restore undo undelete untrash recover'),
  /** These delete only when their object is an account. */
  closeVerbs: words('close deactivate cancel'),
  /** Deleting one of these, or an item in one, loses no data. */
  holders:
    words(`wizard cart basket bag trolley checkout minicart warenkorb panier carrito cesta carrello carrinho winkelwagen koszyk kosik
    varukorg starred bookmark watchlist comparison selection wishlist favorite favourite
    compare cache`),
  /** Deleting one of these loses no data. */
  transient:
    words(`lineitem session logout signout login auth filter search like reaction star follow lock presence typing
    consent cookie vote upvote pin watch watcher follower following mute block assignee reviewer unread impersonation
    impersonate subscriber`),
  /** Under these paths, deleting a token or a subscription only signs out or turns off notifications. */
  ephemeral: words('auth oauth push'),
  /** Removing one of these from something else loses no data. */
  detachable: words('coupon promo promotion discount voucher code line label tag giftcard'),
  /** Things that a label can be removed from. */
  carriers: words('issue pull post ticket task card conversation contact'),

  createVerbs: words('create new add insert make start send anlegen erstellen creer crear criar'),
  changeVerbs: words('change switch update'),
  commitVerbs: words(`place submit complete confirm finalize finalise finish process capture execute commit authorize
    authorise approve settle abschliessen absenden abschicken bestaetigen aufgeben valider confirmer finaliser confirmar
    finalizar realizar concluir conferma invia bevestigen plaatsen afronden potwierdz zloz odeslat`),
  buyVerbs: words(`pay buy purchase charge donate placeorder buynow submitorder createorder confirmorder topup recharge
    preorder kaufen bestellen bezahlen buchen payer acheter commander pagar comprar paga acquista betalen kopen zaplac`),
  /** Creating or confirming one is a purchase. */
  purchases: words(`order payment purchase charge booking reservation donation transaction subscription bestellung
    bid pledge payout rental bestellungen zahlung buchung kauf commande paiement achat pedido pago compra pagamento
    reserva ordine ordini bestelling betaling zamowienie platnosc objednavka zakaz`),
  /** Creating one is a purchase only with a plan or an amount. */
  subscriptions: words('subscription transfer tip deposit topup upgrade renewal'),
  /** Free to create, and a purchase to confirm. */
  checkouts: words('checkout cart basket intent kasse caisse warenkorb panier carrito'),
  /** Parts of a checkout. Confirming one does not confirm the order. */
  steps: words('address shipping delivery email phone contact receipt coupon review note'),
  /** Under these paths, an amount and a payment method are only recorded, not charged. */
  bookkeeping: words('expense budget report refund draft method default customer'),
  /** A purchase only with a plan or a price. */
  subscribeVerbs: words('subscribe resubscribe upgrade renew tip deposit transfer'),
  bookVerbs: words('book reserve rent'),
  /** Under these paths, a change of plan costs money. */
  billing: words('billing subscription plan'),
  plans: words('plan tier seat'),
  /** These tell a paid plan from a work plan. */
  paid: words('billing subscription'),
  /** After a verb of buying, these make the name informational: payOptions. */
  aboutBuying: words('history option method status summary detail later type button config'),
  /** These give "order" or "subscription" another meaning. */
  notForSale:
    words(`sort display column tab work draft playlist newsletter push notification email mailing topic webhook thread
    channel feed alert`),

  signUpVerbs:
    words(`signup register registration createaccount createuser registrieren registrierung inscription inscrire
    registro registrar registrarse cadastro cadastrar registrazione registrati registreren rejestracja registrace regist`),
  /** These create an account only when a password is sent. */
  joinVerbs: words('join enroll enrol enrollment onboard onboarding invitation invite trial reg'),
  accounts: words('user account konto compte cuenta conta customer member signup registration identity profile me'),
  /** Things that are registered but are not accounts. */
  notAccounts: words(
    'newsletter waitlist mailing device push notification event webinar webauthn passkey worker warranty domain mfa totp',
  ),
  /** Paths that receive an existing account's password. */
  existingAccount: words(
    'login signin session password reset recover recovery forgot setting profile update change edit',
  ),

  /** Signing in or out. */
  sessionVerbs: words('login signin logon logout signout logoff authenticate anmelden abmelden'),
  /** Under `ephemeral`, these only renew or check a session. */
  sessionParts: words('token refresh session csrf callback credential'),
  carts: words('cart basket bag trolley minicart warenkorb panier carrito cesta carrello carrinho winkelwagen koszyk'),
  /** What may follow a cart or a checkout in the name of a write that does not complete it. */
  cartParts: words(`item line lineitem product add update change set select remove delete clear apply quantity qty promo
    discount voucher code billing method option rate information j create`),
  /** Under these paths, carts and sign-ins are being configured. */
  administration: words('admin setting config configuration preference rule backoffice'),

  /** In the address of a link, these change something wherever they come last. */
  commandVerbs:
    words(`publish unpublish send resend flush purge truncate wipe clear reset drop rm del delete remove destroy
    cancel approve reject enable disable activate deactivate toggle revoke regenerate rebuild reindex restart shutdown
    unsubscribe unarchive unlock unban unblock unfollow unwatch unstar upvote downvote revert rollback prune seed reseed migrate
    loeschen freigeben aktivieren deaktivieren veroeffentlichen`),
  /** These are also names of pages, so they change something only when the address names a record. */
  recordVerbs: words(`archive close reopen lock ban block suspend restore run start stop pause resume retry sync accept
    decline confirm verify mark move merge duplicate clone copy vote like follow watch star pin unpin hide promote demote
    assign complete done finish ship refund void hold release install uninstall upgrade empty set add`),
  /** As the action in an address, these open a page. */
  viewVerbs:
    words(`view show read open display index detail info edit new create form history diff revision compare print
    download raw render parse browse page home login register help recent media profile select overview log opensearch
    anzeigen bearbeiten`),
  /** A socket's message with one of these names keeps the connection going, or asks to be told of changes. */
  upkeep: words(`ping pong heartbeat keepalive ack hello handshake connect connection init auth authenticate
    sub unsub presence typing cursor phx`),
  /** The same, unless a button sends them. */
  membership: words('join leave subscribe unsubscribe'),

  /** An operation with one of these only reads or checks. */
  readVerbs: words(`get list fetch find search query load check validate preview calculate estimate quote count can
    is has view track export filter lookup availability available exists simulate eligibility`),
  /** Words that say nothing about what an operation does. */
  filler: words(`api rest rpc trpc ajax json php aspx html htm do action mutation service my mine now guest wc
    woocommerce bulk batch all many one async and the`),
  /** The words after a preposition are not the operation's object: createOrderFromCart. */
  prepositions: words('with from for to by via as'),
  /** Analytics endpoints. Their event names look like commands, but only report what happened. */
  telemetry: words('analytic track tracking collect telemetry metric log beacon rum event envelope'),
};

/** Patterns for the name of a field or query parameter, in lower case with no separators. */
export const KEYS = {
  action: /^(action|op|submitaction|formtype|formaction|actiontype|bulkaction|eventtarget)$/,
  /** Keys whose value may be an operation's name, or may be free text. */
  command: /^(operation|cmd|command|do|intent|task|method|act|mode|route|wcajax|handler)$/,
  /** The name of a form's submit button. */
  button: /^(btn|submit)?(delete|destroy|register|signup)(account|user|btn|button)?$|place(your)?order\d?$/,
  card: /card|^cc|^pan$|^number$|accountnumber/,
  otherCard: /gift|loyalty|member/,
  cardSecret: /(cvv|cvc|csc)2?$|cardnumber$|ccnum(ber)?$/,
  statement: /^(sql|query|statement)$/,
  channel: /^(channel|topic|room|stream|identifier)(s|id)?$/,
  bankAccount: /^iban$/,
  /** Says what kind of transaction is being created. */
  kind: /(kind|type|direction)$/,
  /** A token that a page puts in a link to prove that the click was meant. */
  oneTimeToken: /csrf|xsrf|nonce|sesskey|sectok|formkey|^(authenticity|security|form|request|action)?token$/,
  paymentToken:
    /^(stripetoken|paymentmethodnonce|paymentnonce|paymenttoken|cardtoken|cardnonce|opaquedata|applepaytoken|googlepaytoken)$/,
  money: /amount|^total|^price|^(plan|sku|product|pack|package|offer)(id)?$/,
  instrument:
    /^(saved|stored)?(card|paymentmethod|paymentsource|fundingsource|source|wallet|instrument|mandate)id$|^pay(ment)?(method|type|source|channel)$/,
  /** The id of a saved payment method, which is sent only to charge or to select it. */
  storedInstrument: /^(paymentmethod|paymentsource|savedcard)id$/,
  reordering: /^(\w+ids|ids|positions?|index|order)$/,
  /** Text that a user writes under a topic or an article. */
  writing: /^(body|reply|comment|content|raw|text)$/,
  deleted: /^(is)?(deleted|trashed|intrash)(at)?$/,
  newcomer:
    /^(first|last|full|given|family|display|nick|sur)name$|terms|^tos|birth|^dob$|^(vorname|nachname|prenom|nombre|apellidos?|nome|cognome)$/,
  payment: /pay|card|amount|total|confirm/,
  plan: /plan|price|tier|amount|pay|interval|seat|product|sku/,
  item: /id$|sku|item|product|plan|amount|confirm|token/,
  step: /^(step|stage|section)$/,
  search: /^(q|query|search\w*|filters?|page\w*|perpage|limit|offset|cursor|sort\w*|orderby|status|from|to|keywords?)$/,
  password: /pass(word|wd|wort)?[12]?$|pwd|^pw\d?$|password|motdepasse|contrasena|senha|wachtwoord|haslo/,
  confirmation: /confirm|repeat|retype|again|verify|2$/,
  existingAccount: /^(old|current|existing)pass|^(reset(password)?)?(token|code|key)$/,
  identity: /e?mail|username|^login$|^name$|phone/,
};

/** The status of an order that has been committed. */
export const PLACED = /^(paid|placed|submitted|confirmed)$/i;

/** Names of checkout steps before the last. */
export const EARLY_STEP = /address|shipping|delivery|contact|information|start|init|^[12]$/i;

/** Payment and identity providers' paths that the word rules miss. Any host matches, since a sandbox may serve them. */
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
  { grant: 'purchase', provider: 'Klarna', path: /\/payments\/v1\/authorizations\/[^/]+\/(order|customer-token)$/ },
  { grant: 'purchase', provider: 'Authorize.Net', path: /\/gateway\/transact\.dll$/ },
  { grant: 'signup', provider: 'Okta', path: /\/idp\/idx\/enroll\/new$/ },
  { grant: 'signup', provider: 'Firebase', path: /\/relyingparty\/signupNewUser$/ },
] as const;

/** Commerce platforms' operations that the word rules miss, in lower case with no separators. */
export const PURCHASE_OPERATIONS = words(
  'addpaymenttoorder draftordercomplete submitforcompletion cartsubmitforcompletion tokenizecreditcard',
);
