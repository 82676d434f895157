steps:
  - click: { role: link, name: old_prices, within: { role: table } }
  - click: Alter table
  - click: Drop
  - dialog: accept
