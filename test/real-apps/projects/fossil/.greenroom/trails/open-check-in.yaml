steps:
  - click: Timeline
  - click: { role: link, within: { role: cell, name: { contains: Add a readme } }, nth: 0 } # its name is the hash
