steps:
  - click: { role: link, name: select, within: orders }
  - click: { role: link, name: Search }
  - select: [{ target: { role: combobox, within: Search, nth: 0 }, value: item }]
  - fill: [{ target: { role: searchbox, within: Search, nth: 0 }, value: Teapot }]
  - click: { role: button, name: Select }
