steps:
  - click: Add child page
  - fill: { Title: "{{title}}" }
  - click: Save draft
