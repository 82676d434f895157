goals:
  sign-in:
    intent: Sign in.
    data: { user: admin, password: { secret: APP_PASSWORD } }
    expect:
      - &no-bus { request: { path: /books/bus, status: 501 } } # Tryton has no notifications on SQLite
      - text: Administration

  create-party:
    intent: Create a party.
    as: sign-in
    start: &parties /#books/model/party.party
    data: { name: Hooli }
    expect:
      - *no-bus
      - text: Record saved.
      - value: { Name: "{{name}}" }

  find-party:
    intent: Find the party Acme.
    as: sign-in
    start: *parties
    expect:
      - *no-bus
      - visible: { role: row, name: Acme }
      - not: { text: Globex }

  change-price:
    intent: Change the list price of Consulting day.
    as: sign-in
    start: /#books/model/product.template
    data: { price: "475" }
    expect:
      - *no-bus
      - text: Record saved. # shown even if nothing had changed
      - request: { method: POST, path: /books/, body: { method: model.product.template.write }, times: 1 }

  confirm-sale:
    intent: Quote and confirm a sale of one consulting day to Acme.
    as: sign-in
    start: &sales /#books/model/sale.sale
    grants: [purchase]
    expect:
      - *no-bus
      - request: { method: POST, path: /books/, body: { method: model.sale.sale.confirm }, times: 1 }
      - any: [{ value: { State: Confirmed } }, { value: { State: Processing } }]

  post-invoice:
    intent: Post the draft invoice to Initech.
    as: sign-in
    start: /#books/model/account.invoice/1
    expect:
      - *no-bus
      - value: { State: Posted }

  pay-invoice:
    intent: Pay the invoice to Umbrella in cash.
    as: sign-in
    start: /#books/model/account.invoice/2
    grants: [purchase]
    expect:
      - *no-bus
      - value: { State: Paid }

  delete-sale:
    intent: Delete the draft sale to Globex.
    as: sign-in
    start: *sales
    grants: [delete]
    expect:
      - *no-bus
      - text: Records removed.
      - not: { text: Globex }
