steps:
  - click: { css: "#say .red-ui-flow-node-button-button" }
