steps:
  - click: Products
  - check: { role: checkbox, within: Light Shade }
  - click: With 1 selected...
  - click: Delete
  - click: { role: button, name: Delete, within: { role: dialog } }
