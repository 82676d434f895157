steps:
  - fill: { Search Packages: blue }
  - click: { role: option, name: { contains: blue-mug } }
