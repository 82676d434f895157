steps:
  - fill: { Username or Email Address: "{{username}}", Password: "{{password}}" }
  - click: { role: button, name: Sign In }
