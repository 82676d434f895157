steps:
  - click: blue-mug
  - click: Versions
