steps:
  - fill: { Username: "{{user}}", Password: "{{password}}" }
  - click: Login
