steps:
  - click: Settings
  - click: Delete This Repository
  - fill: { Repository Name: "{{repository}}" }
  - click: Delete Repository
