steps:
  - click: Edit this tiddler
  - fill: { Type the text for this tiddler: "{{text}}" }
  - click: Confirm changes to this tiddler
