steps:
  - fill: { Login: "{{user}}", Password Lost password: "{{password}}" } # the label holds a link
  - click: { role: button, name: Login }
