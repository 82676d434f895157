steps:
  - fill: { What needs to be done?: "{{item}}" }
  - press: Enter
  - doubleClick: "{{item}}"
  - fill: [{ target: { role: textbox, focused: true }, value: "{{newName}}" }]
  - press: Enter
