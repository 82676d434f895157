steps:
  - click: Tickets
  - click: { role: link, name: edit, within: Old titles }
  - click: Delete This Report
  - click: Delete The Report
