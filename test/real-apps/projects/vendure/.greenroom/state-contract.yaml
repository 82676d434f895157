goals:
  sign-in:
    intent: Sign in.
    start: /admin/login
    data: { user: tester, password: { secret: APP_PASSWORD } }
    expect:
      - visible: { role: button, name: Super Admin }

  find-product:
    intent: Find the product Laptop, and open it.
    as: sign-in
    expect:
      - url: /admin/catalog/products/1
      - value: { Product name: Laptop }

  change-price:
    intent: Change the price of the smallest laptop.
    as: sign-in
    start: /admin/catalog/products/1
    data: { price: "1199.00" }
    expect:
      - text: $1,438.80 # with tax
      - request: { method: POST, path: /admin-api, body: { operationName: ProductVariantUpdateMutation }, times: 1 }

  create-product:
    intent: Create a product.
    as: sign-in
    data: { name: Blue mug }
    expect:
      - url: /admin/catalog/products/55
      - visible: { role: heading, name: "{{name}}" }

  create-customer:
    intent: Create a customer.
    as: sign-in
    data: { email: grace@example.test }
    expect:
      - url: /admin/customer/customers/3
      - visible: { role: heading, name: Grace Example }

  place-order:
    intent: Place a draft order for Ada, for one wireless mouse.
    as: sign-in
    grants: [purchase]
    expect:
      - text: Arranging payment
      - text: Ada Tester

  add-payment:
    intent: Add a payment to Bob's order.
    as: sign-in
    start: /admin/orders/1
    grants: [purchase]
    data: { transaction: cheque-1001 }
    expect:
      - text: Payment settled
      - text: "{{transaction}}"

  delete-product:
    intent: Delete the product Light Shade.
    as: sign-in
    grants: [delete]
    expect:
      - request: { method: POST, path: /admin-api, body: { operationName: DeleteProducts }, times: 1 }
      - not: { visible: { role: link, name: Light Shade } }
      - visible: { role: link, name: Leather Sofa }
