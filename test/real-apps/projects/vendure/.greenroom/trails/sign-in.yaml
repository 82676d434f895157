steps:
  - fill: { Username: "{{user}}", Password: "{{password}}" }
  - click: Log in
