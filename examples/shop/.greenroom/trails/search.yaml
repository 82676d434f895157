version: 1
steps:
  - fill: { Search products: "{{search}}" }
  - click: Search
