steps:
  - click: { role: link, name: select, within: orders }
  - click: { role: link, name: edit, within: Red plate }
  - fill: [{ target: { role: textbox, within: total }, value: "{{total}}" }]
  - click: Save
