steps:
  - click: Edit
  - fill: { Full name: "{{fullName}}" }
  - click: Save
