goals:
  open-register:
    intent: Open the register of the bank account.
    expect:
      - url: /register
      - visible: { role: heading, name: "assets:bank" }
      - { text: $2457.90, within: Corner Grocer }

  search:
    intent: Search the journal for the grocer.
    expect:
      - text: Corner Grocer
      - not: { text: Opening balance }

  add-expense:
    intent: Add a food expense of 15.00, paid from the bank.
    lock: &journal journal
    expect:
      - text: Transaction added
      - text: Bakery

  record-payment:
    intent: Record that Acme has paid invoice 1001.
    lock: *journal
    expect:
      - text: Transaction added
      - text: Acme pays invoice 1001

  unbalanced-entry:
    intent: See an entry that does not balance refused.
    expect:
      - text: could not balance this transaction
      - not: { text: Transaction added }

  download-journal:
    intent: Download the journal.
    expect:
      - download: "*books.journal"

  remove-entry:
    intent: Remove the entry "Entered twice" in the editor of drafts.journal.
    lock: *journal
    grants: [delete]
    data:
      remainingText: "2026-01-12 Stamps\n    expenses:post  $3.00\n    assets:cash\n"
    expect:
      - text: Saved journal
      - text: Stamps
      - not: { text: Entered twice }
