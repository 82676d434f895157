steps:
  - click: Add a transaction
  - fill: { Date: "2026-02-01", Description: Bakery }
  - fill: { Account 1: "expenses:food", Amount 1: $15.00, Account 2: "assets:bank" }
  - click: { role: button, name: add }
