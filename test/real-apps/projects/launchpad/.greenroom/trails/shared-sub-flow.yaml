steps:
  - use: open-billing
  - select: { Send statements: Yearly }
