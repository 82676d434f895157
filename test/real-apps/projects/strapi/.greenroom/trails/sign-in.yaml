steps:
  - fill: { Email: "{{email}}", Password: "{{password}}" }
  - click: Login
