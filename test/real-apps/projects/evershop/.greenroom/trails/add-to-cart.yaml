steps:
  - click: Stainless Steel Thermos - Black
  - click: Black
  - click: Add to cart
  - click: { name: { contains: View Cart } }
