steps:
  - use: open-billing
  - click: Switch to Business
