version: 1
steps:
  - click: { role: button, name: Add to cart, within: Blue mug }
