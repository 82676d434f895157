steps:
  - click: Skip # the guided tour
  - check: { role: checkbox, within: Cracked jug }
  - click: { role: button, name: Delete }
  - click: Confirm
