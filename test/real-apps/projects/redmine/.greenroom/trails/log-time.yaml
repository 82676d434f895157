steps:
  - click: { role: link, name: Log time, nth: 0 }
  - fill: { Hours: "2", Comment: "{{comment}}" }
  - select: { Activity: Development }
  - click: Create
