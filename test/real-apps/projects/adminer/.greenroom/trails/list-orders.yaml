steps:
  - click: { role: link, name: select, within: orders }
