steps:
  - click: Settings
  - click: Users
  - click: Add a user
  - fill: { Username: "{{newUser}}", Email: "{{email}}", First Name: Grace, Last Name: Example }
  - fill: { Password: "{{password}}", Password confirmation: "{{password}}" }
  - click: { role: tab, name: Roles, nth: 0 }
  - check: Editors
  - click: { role: button, name: Create }
