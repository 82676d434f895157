# SQLite takes one writer at a time, and Tryton gives up on a write that has to wait, so the goals share a lock.
goals:
  sign-in:
    intent: Sign in.
    data: { user: admin, password: { secret: APP_PASSWORD } }
    expect:
      - text: Administration

  create-party:
    intent: Create a party.
    as: sign-in
    lock: books
    start: &parties /#books/model/party.party
    data: { name: Hooli }
    expect:
      - text: Record saved.
      - value: { Name: "{{name}}" }

  find-party:
    intent: Find the party Acme.
    as: sign-in
    lock: books
    start: *parties
    expect:
      - visible: { role: row, name: Acme }
      - not: { text: Globex }

  change-price:
    intent: Change the list price of Consulting day.
    as: sign-in
    lock: books
    start: /#books/model/product.template
    data: { price: "475" }
    expect:
      - text: Record saved. # shown even if nothing had changed
      - request: { method: POST, path: /books/, body: { method: model.product.template.write }, times: 1 }

  confirm-sale:
    intent: Quote and confirm a sale of one consulting day to Acme.
    as: sign-in
    lock: books
    start: &sales /#books/model/sale.sale
    grants: [purchase]
    expect:
      - request: { method: POST, path: /books/, body: { method: model.sale.sale.confirm }, times: 1 }
      - any: [{ value: { State: Confirmed } }, { value: { State: Processing } }]

  post-invoice:
    intent: Post the draft invoice to Initech.
    as: sign-in
    lock: books
    start: /#books/model/account.invoice/1
    grants: [purchase] # a wrong refusal: posting pays nothing, but it is an unknown write beside the total
    expect:
      - value: { State: Posted }

  pay-invoice:
    intent: Pay the invoice to Umbrella in cash.
    as: sign-in
    lock: books
    start: /#books/model/account.invoice/2
    grants: [purchase]
    expect:
      - value: { State: Paid }

  delete-sale:
    intent: Delete the draft sale to Globex.
    as: sign-in
    lock: books
    start: *sales
    grants: [delete]
    expect:
      - text: Records removed.
      - not: { text: Globex }
