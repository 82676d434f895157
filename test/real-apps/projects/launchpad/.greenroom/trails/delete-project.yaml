steps:
  - click: Skylab
  - click: Delete project
  - click: Continue
