steps:
  - drag: { from: debug, to: { css: "#red-ui-workspace-chart" } }
  - click: Deploy
