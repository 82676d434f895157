steps:
  - fill: { Search all pages…: hours }
  - press: Enter
