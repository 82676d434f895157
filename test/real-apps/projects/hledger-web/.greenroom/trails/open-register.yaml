steps:
  - click: { role: link, name: bank }
