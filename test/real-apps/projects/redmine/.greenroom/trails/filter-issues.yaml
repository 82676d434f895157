steps:
  - select: [{ target: { role: combobox, within: Status }, value: closed }]
  - click: Apply
