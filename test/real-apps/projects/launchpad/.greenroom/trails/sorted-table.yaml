steps:
  - click: Budget
