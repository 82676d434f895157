steps:
  - click: Projects
  - click: New project
  - fill: { Name: "{{name}}" }
  - click: Create
