# What each goal is for, and the checks that prove it was reached.
states:
  in-cart:
    - url: /cart
    - visible: { role: row, name: { contains: Blue mug } }

goals:
  home:
    intent: The home page lists the products.
    smoke: true # nothing to do: the checks hold as soon as the page loads
    expect:
      - text: Everyday stoneware
      - count: { role: button, name: Add to cart, is: 60 }

  sign-in:
    intent: Sign in as Ada.
    start: /login
    data:
      email: ada@example.test
      password: correct-horse-battery # for a real one, write { secret: SHOP_PASSWORD }
    expect:
      - text: Welcome back, Ada
      - request: { method: POST, path: /api/session, status: 200 }

  search:
    intent: Search the products for teapot.
    data:
      search: teapot
    expect:
      - text: 6 results for teapot
      - visible: { role: link, name: Blue teapot }
      - not: { text: Blue mug }

  add-to-cart:
    intent: Add one blue mug to the cart and open the cart.
    expect:
      - state: in-cart
      - value: { Quantity: "1" }

  checkout:
    intent: Sign in and buy one blue mug.
    start: /login
    grants: [purchase] # without this, "Place order" is refused
    data:
      email: ada@example.test
      password: correct-horse-battery
      fullName: Ada Example
      address: 12 Pottery Lane
      city: Springfield
      postcode: "62704"
      cardNumber: "4242 4242 4242 4242"
      expiry: 12/34
    through: [in-cart]
    expect:
      - url: /orders/*
      - text: Thank you
      - { text: $34.99, within: Total }
      - request: { method: POST, path: /api/orders, status: 201, times: 1 }
      - api: { path: /api/orders/latest, status: 200, json: { paid: true } }

  sign-up:
    intent: Create a new account.
    start: /signup
    grants: [signup]
    data:
      name: New Customer
      email: "new-{{unique}}@example.test" # {{unique}} is fresh on every walk
      password: a-long-test-password
    expect:
      - url: /account
      - text: Signed in as
      - request: { method: POST, path: /api/accounts, status: 201 }

  rename:
    intent: Change the display name and save it.
    setup: # an account of its own, so that the goal can run beside the others
      - request:
          method: POST
          path: /api/accounts
          json: { name: Grace, email: "grace-{{unique}}@example.test", password: a-long-test-password }
        capture: { account: user.email }
    teardown:
      - request: { method: DELETE, path: /api/account }
    start: /account
    data:
      displayName: Grace Potter
    expect:
      - text: Signed in as {{account}}
      - { value: { Display name: "{{displayName}}" }, afterReload: true } # saved, and not only shown

  cart-is-down:
    intent: Add one blue mug to the cart.
    stubs: # answered in the browser, so the shop never sees the request
      - { method: POST, path: /api/cart/items, status: 503, json: { error: The cart is down for repairs. } }
    expect:
      - text: The cart is down for repairs
