steps:
  - click: Login
  - fill: { Username: "{{user}}", Password: "{{password}}" }
  - click: { role: button, name: Login }
