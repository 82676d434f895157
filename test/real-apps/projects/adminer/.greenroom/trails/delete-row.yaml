steps:
  - click: { role: link, name: select, within: coupons }
  - check: { role: checkbox, within: WINTER }
  - click: Delete
  - dialog: accept
