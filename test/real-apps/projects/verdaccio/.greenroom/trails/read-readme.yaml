steps:
  - click: blue-mug
