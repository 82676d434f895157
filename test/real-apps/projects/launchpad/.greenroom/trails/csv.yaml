steps:
  - click: Export CSV
