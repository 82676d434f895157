steps:
  - doubleClick: Consulting day
  - fill: { List Price: "{{price}}" }
  - press: Tab
  - click: { role: button, name: Save }
