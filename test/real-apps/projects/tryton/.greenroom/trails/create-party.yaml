steps:
  - click: { role: button, name: New }
  - fill: { Name: "{{name}}" }
  - click: { role: button, name: Save }
