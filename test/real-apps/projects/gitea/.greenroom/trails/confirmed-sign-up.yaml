steps:
  - fill:
      Username: "{{username}}"
      Email Address: "{{email}}"
      Password: "{{password}}"
      Confirm Password: "{{password}}"
  - click: Register Account
  - mail: { to: "{{email}}" }
  - fill: { Password: "{{password}}" }
  - click: Confirm Password
