steps:
  - click: blue-mug
  - click: Download tarball
