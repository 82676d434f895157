steps:
  - click: Filed by mistake
  - click: { name: Actions, nth: 0 }
  - click: Delete issue
  - dialog: accept
