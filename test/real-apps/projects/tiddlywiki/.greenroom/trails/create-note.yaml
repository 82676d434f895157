steps:
  - click: Create a new tiddler
  - fill: [{ target: { role: textbox, focused: true }, value: "{{title}}" }]
  - fill: { Type the text for this tiddler: "{{text}}" }
  - click: Confirm changes to this tiddler
