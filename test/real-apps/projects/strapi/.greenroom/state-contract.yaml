goals:
  sign-in:
    intent: Sign in.
    start: /admin/auth/login
    data: { email: tester@example.test, password: { secret: APP_PASSWORD } }
    expect:
      - text: Hello Tess

  create-product:
    intent: Create a product with a price and a size.
    as: sign-in
    start: &products /admin/content-manager/collection-types/api::product.product
    data: { name: Blue mug, price: "12", size: large }
    expect:
      - text: Saved document
      - visible: { role: heading, name: "{{name}}" }

  publish-product:
    intent: Publish the product Red plate.
    as: sign-in
    start: *products
    expect:
      - text: Published document
      - visible: { role: heading, name: Red plate }

  filter-products:
    intent: List only the products that are named Teapot.
    as: sign-in
    start: *products
    expect:
      - text: 1 entry found
      - visible: { role: row, name: Teapot }
      - not: { text: Red plate }

  upload-picture:
    intent: Upload a picture to the media library.
    as: sign-in
    data: { picture: { file: mug.svg } }
    expect:
      - text: mug.svg
      - request: { method: POST, path: /upload**, status: 201, times: 1 }

  invite-editor:
    intent: Invite an editor.
    as: sign-in
    start: /admin/settings/users
    grants: [signup]
    data: { editor: grace@example.test }
    expect:
      - text: "{{editor}}"
      - request: { method: POST, path: /admin/users, status: 201, times: 1 }

  create-token:
    intent: Create an API token that can only read.
    as: sign-in
    start: /admin/settings/api-tokens
    data: { name: Storefront }
    expect:
      - url: /admin/settings/api-tokens/3
      - visible: { role: heading, name: "{{name}}" }

  delete-product:
    intent: Delete the product Cracked jug.
    as: sign-in
    start: *products
    grants: [delete]
    expect:
      - visible: { role: row, name: Teapot }
      - not: { text: Cracked jug }
