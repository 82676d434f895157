steps:
  - click: Account
  - click: Billing
