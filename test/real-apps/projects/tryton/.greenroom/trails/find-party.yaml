steps:
  - fill: { Search: Acme }
  - press: Enter
