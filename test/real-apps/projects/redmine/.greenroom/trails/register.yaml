steps:
  - click: Register
  - fill: { Login: "{{login}}", Password: "{{password}}", Confirmation: "{{password}}" }
  - fill: { First name: Grace, Last name: Example, Email: "{{email}}" }
  - click: Submit
