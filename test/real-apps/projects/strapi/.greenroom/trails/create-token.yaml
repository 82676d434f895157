steps:
  - click: Skip # the guided tour
  - click: Create new API Token
  - fill: { Name: "{{name}}" }
  - select: { Token duration: 7 days, Token type: Read-only }
  - click: Save
