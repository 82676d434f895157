version: 1
steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: Sign in
  - click: { role: button, name: Add to cart, within: Blue mug }
  - click: Cart
  - click: Checkout
  - fill:
      {
        Full name: "{{fullName}}",
        Address: "{{address}}",
        City: "{{city}}",
        Postcode: "{{postcode}}",
        Card number: "{{cardNumber}}",
        Expiry: "{{expiry}}",
      }
  - click: Place order
