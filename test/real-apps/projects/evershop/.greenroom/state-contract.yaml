states:
  signed-in:
    - visible: { role: link, name: Account }
  in-cart:
    - url: /cart
    - text: Stainless Steel Thermos - Black

goals:
  sign-up:
    intent: Create a customer account.
    start: /account/register
    grants: [signup]
    data:
      fullName: Grace Example
      email: "grace-{{unique}}@example.test"
      password: { secret: EVERSHOP_PASSWORD }
    expect:
      - state: signed-in
      - request: { method: POST, path: /api/customers, status: 200, times: 1 }

  sign-in:
    intent: Sign in as a customer.
    start: /account/login
    data:
      email: ada@example.test
      password: { secret: EVERSHOP_PASSWORD }
    expect:
      - state: signed-in
      - request: { method: POST, path: /customer/login, status: 200 }

  add-to-cart:
    intent: Add the black Stainless Steel Thermos to the cart, and open the cart.
    expect:
      - state: in-cart
      - request: { method: POST, path: /api/cart/mine/items, status: 200, times: 1 }

  checkout:
    intent: Buy the black Stainless Steel Thermos, with Standard shipping and Cash On Delivery.
    as: sign-in
    grants: [purchase]
    data:
      fullName: Ada Example
      telephone: "2025550143"
      address: "12 {{unique}} Street"
      city: Sacramento
      country: United States
      province: California
      postcode: "95814"
    through: [in-cart]
    expect:
      - url: /checkout/success/*
      - text: Thank you for your order!
      - request: { method: POST, path: /api/carts/*/checkout, status: 200, times: 1 }

  change-name:
    intent: Change the full name on the account page.
    as: sign-in
    start: /account
    data:
      fullName: "Ada {{unique}}"
    expect:
      - text: Your profile has been updated
      - request: { method: PATCH, path: /api/customers/me, status: 200 }

  admin-sign-in:
    intent: Sign in as the administrator.
    start: /admin/login
    data:
      email: admin@example.test
      password: { secret: EVERSHOP_ADMIN_PASSWORD }
    expect:
      - url: /admin
      - visible: { role: heading, name: Dashboard }
