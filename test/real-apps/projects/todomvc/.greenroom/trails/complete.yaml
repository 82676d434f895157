steps:
  - fill: { What needs to be done?: "{{first}}" }
  - press: Enter
  - fill: { What needs to be done?: "{{second}}" }
  - press: Enter
  - check: { role: checkbox, within: "{{first}}" }
