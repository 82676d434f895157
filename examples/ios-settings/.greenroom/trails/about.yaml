steps:
  - click: General
  - click: About
