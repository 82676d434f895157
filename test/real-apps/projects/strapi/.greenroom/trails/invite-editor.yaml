steps:
  - click: Invite new user
  - fill: { First name: Grace, Last name: Example, Email: "{{editor}}" }
  - select: { User's roles: Editor }
  - press: Escape
  - click: Invite user
  - click: Finish
