steps:
  - doubleClick: { role: link, name: Spare }
  - click: Delete
  - click: Deploy
