steps:
  - click: { name: Edit this tiddler, within: Scraps }
  - click: Delete this tiddler
  - dialog: accept
