steps:
  - click: { name: Edit this tiddler, within: Chores }
  - fill: { tag name: "{{tag}}" }
  - press: Enter
  - click: Confirm changes to this tiddler
