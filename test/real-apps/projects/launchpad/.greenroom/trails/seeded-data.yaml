steps:
  - fill: { Project name: "{{name}}" }
  - click: Save
