steps:
  - use: open-billing
