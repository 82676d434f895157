steps:
  - click: Laptop 13 inch 8GB
  - fill: [{ target: { role: spinbutton, within: Price }, value: "{{price}}" }]
  - click: Update
