steps:
  - click: Manage journal files
  - click: { role: link, name: Edit, within: drafts.journal }
  - fill: [{ target: { role: textbox, within: Edit file }, value: "{{remainingText}}" }]
  - click: Save
