steps:
  - fill: { Search: "desc:Grocer" }
  - press: Enter
