steps:
  - fill: { User name: "{{user}}" }
  - click: { role: button, name: Login }
  - fill: { Password for admin: "{{password}}" }
  - click: OK
  - waitFor: Administration # the menu, which takes a chain of calls to load
