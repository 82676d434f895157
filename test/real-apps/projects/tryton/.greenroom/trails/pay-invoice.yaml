steps:
  - click: { role: button, name: Pay }
  - select: { Payment Method: Cash }
  - click: OK
