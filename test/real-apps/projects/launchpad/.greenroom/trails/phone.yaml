steps:
  - click: Menu
  - click: Billing
