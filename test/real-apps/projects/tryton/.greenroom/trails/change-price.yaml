steps:
  - doubleClick: Consulting day
  - click: { role: textbox, name: List Price } # the focus swaps it for a number field
  - fill: { List Price: "{{price}}" }
  - press: Tab
  - click: { role: button, name: Save }
