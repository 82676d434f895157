steps:
  - click: Add flow
  - click: Deploy
