steps:
  - doubleClick: { css: "#show" } # the label takes no pointer events, and the shape under it has no name
  - fill: { Name: "{{name}}" }
  - click: Done
  - click: Deploy
