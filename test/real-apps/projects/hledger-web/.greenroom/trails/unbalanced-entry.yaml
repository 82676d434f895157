steps:
  - click: Add a transaction
  - fill: { Date: "2026-02-03", Description: Lopsided }
  - fill: { Account 1: "expenses:food", Amount 1: $5.00, Account 2: "assets:bank", Amount 2: $-4.00 }
  - click: { role: button, name: add }
