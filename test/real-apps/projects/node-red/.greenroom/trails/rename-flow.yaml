steps:
  - doubleClick: { role: link, name: Greeting }
  - fill: { Name: "{{name}}" }
  - click: Done
  - click: Deploy
