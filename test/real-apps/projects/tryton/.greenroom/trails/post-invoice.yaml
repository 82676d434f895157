steps:
  - click: { role: button, name: Post }
  - click: OK
