steps:
  - click: Versionsgeschichte
