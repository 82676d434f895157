steps:
  - click: Products
  - click: New product
  - fill: { Product name: "{{name}}" }
  - click: Create
