steps:
  - fill: { What needs to be done?: "{{first}}" }
  - press: Enter
  - fill: { What needs to be done?: "{{second}}" }
  - press: Enter
  - hover: "{{first}}"
  - click: { role: button, within: "{{first}}" }
