steps:
  - click: Tickets
  - click: All Tickets
  - click: { role: link, name: edit, within: The lamp flickers }
  - select: { Status: Closed, Resolution: Fixed }
  - click: Preview
  - click: Submit
