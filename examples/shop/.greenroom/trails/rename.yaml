version: 1
steps:
  - fill: { Display name: "{{displayName}}" }
  - click: Save
