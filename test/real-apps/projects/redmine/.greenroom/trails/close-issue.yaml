steps:
  - click: The lamp flickers
  - click: { role: link, name: Edit, nth: 0 }
  - select: { Status: Closed }
  - click: Submit
