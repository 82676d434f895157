steps:
  - click: Open control panel
  - fill: [{ target: { role: textbox, within: Title of this TiddlyWiki }, value: "{{title}}" }]
