steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: { role: button, name: Sign in }
