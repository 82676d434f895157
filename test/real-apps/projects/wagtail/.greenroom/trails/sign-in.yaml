steps:
  - fill: { Username: "{{user}}", Password: "{{password}}" }
  - click: { role: button, name: Sign in }
