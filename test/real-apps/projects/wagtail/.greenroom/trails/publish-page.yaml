steps:
  - click: { role: link, name: Summer fair }
  - click: More actions
  - click: Publish
