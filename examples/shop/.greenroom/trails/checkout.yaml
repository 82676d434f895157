steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: { role: button, name: Sign in }
  - click: { role: button, name: Add to cart, within: Blue mug }
  - click: { role: link, name: { contains: Cart } }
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
