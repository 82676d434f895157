version: 1
steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: Sign in
