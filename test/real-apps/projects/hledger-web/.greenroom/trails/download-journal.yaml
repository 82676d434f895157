steps:
  - click: Manage journal files
  - click: { role: link, name: Download, within: { role: row, name: { contains: books.journal } } }
