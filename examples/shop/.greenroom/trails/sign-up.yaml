version: 1
steps:
  - fill: { Name: "{{name}}", Email: "{{email}}", Password: "{{password}}" }
  - click: Create account
