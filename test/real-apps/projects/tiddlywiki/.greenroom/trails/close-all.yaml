steps:
  - click: close all
