steps:
  - fill: { User name: "{{user}}" }
  - click: { role: button, name: Login }
  - fill: { Password for admin: "{{password}}" }
  - click: OK
