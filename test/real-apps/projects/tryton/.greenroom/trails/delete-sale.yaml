steps:
  - check: { role: checkbox, within: Globex }
  - click: { role: button, name: Sale }
  - click: Delete
  - click: OK
