steps:
  - fill: { Testwiki durchsuchen: Leuchtturm }
  - press: Enter
