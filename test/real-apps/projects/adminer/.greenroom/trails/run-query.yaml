steps:
  - click: SQL command
  - fill: [{ target: { role: textbox, within: Execute }, value: "{{query}}" }]
  - click: Execute
