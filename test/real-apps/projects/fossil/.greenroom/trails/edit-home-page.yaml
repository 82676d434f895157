steps:
  - click: Edit
  - fill: [{ target: { role: textbox }, value: "{{text}}" }]
  - click: Save & Close
