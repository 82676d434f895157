steps:
  - click: Products
  - click: Search and filter this list
  - fill: { Search by product name or SKU: Laptop }
  - click: { role: link, name: Laptop }
