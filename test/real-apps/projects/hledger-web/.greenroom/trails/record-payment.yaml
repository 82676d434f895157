steps:
  - click: Add a transaction
  - fill: { Date: "2026-02-02", Description: Acme pays invoice 1001 }
  - fill: { Account 1: "assets:bank", Amount 1: $900.00, Account 2: "assets:receivable" }
  - click: { role: button, name: add }
