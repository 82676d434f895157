steps:
  - click: blue-mug
  - click: Versions
  - click: { role: link, name: 1.0.0 }
