steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: Sign in
