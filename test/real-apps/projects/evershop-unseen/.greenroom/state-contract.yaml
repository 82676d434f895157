# The goals tagged `unseen` were written before the scout had met their pages. The other only prepares for them.
goals:
  sign-in:
    intent: Sign in.
    start: /account/login
    data: { email: ada@example.test, password: { secret: EVERSHOP_PASSWORD } }
    expect: [{ visible: { role: link, name: Account } }]

  search:
    intent: Search the shop for thermos.
    tags: [unseen]
    expect: [{ url: /search }, { text: Stainless Steel Thermos - Black }]

  address:
    intent: Add a new address to my account.
    tags: [unseen]
    as: sign-in
    data:
      fullName: Ada Example
      telephone: "2025550143"
      address: 7 Quince Road
      city: Sacramento
      country: United States
      province: California
      postcode: "95814"
    expect: [{ request: { method: POST, path: /api/customers/**, status: 200 } }, { text: 7 Quince Road }]

  admin-customers:
    intent: Sign in to the admin panel and view the list of customers.
    tags: [unseen]
    start: /admin
    data: { email: admin@example.test, password: { secret: EVERSHOP_ADMIN_PASSWORD } }
    expect: [{ url: /admin/customers }, { text: ada@example.test }]
