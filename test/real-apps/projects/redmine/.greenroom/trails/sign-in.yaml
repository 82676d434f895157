steps:
  - fill: { Login: "{{user}}", Password: "{{password}}" }
  - click: { role: button, name: Login }
