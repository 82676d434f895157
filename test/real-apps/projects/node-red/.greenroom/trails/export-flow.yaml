steps:
  - press: Control+e
  - click: Download
