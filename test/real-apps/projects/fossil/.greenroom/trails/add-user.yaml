steps:
  - click: Admin
  - click: Users
  - click: Add
  - fill: { Login: "{{login}}", Password: "{{password}}" }
  - click: Apply Changes
