steps:
  - click: SQL command
  - fill: [{ target: { role: textbox, within: Execute }, value: "{{query}}" }]
  - press: End # the editor passes its text on to the form only after a key
  - click: Execute
