steps:
  - click: Skip # the guided tour
  - click: Filters
  - select: { Select field: name }
  - fill: [{ target: { role: textbox, name: name }, value: Teapot }]
  - click: Add filter
