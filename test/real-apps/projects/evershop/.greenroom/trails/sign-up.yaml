steps:
  - fill: { Full Name: "{{fullName}}", Email: "{{email}}", Password: "{{password}}" }
  - click: Sign Up
