steps:
  - click: Files
  - click: README.md
