steps:
  - fill: { User ID: "{{user}}", Password: "{{password}}" }
  - click: { role: button, name: Login }
