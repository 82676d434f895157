steps:
  - click: Skip # the guided tour
  - click: Red plate
  - click: { role: button, name: Publish }
