steps:
  - click: Documents
  - click: Add a document
  - upload: [{ target: { css: "#fileupload" }, value: "{{document}}" }] # the field has no name, and covers its button
  - fill: { Title: "{{title}}" }
  - click: Update
