steps:
  - click: New issue
  - fill: { Subject: "{{subject}}", Description: "{{description}}" }
  - click: Create
