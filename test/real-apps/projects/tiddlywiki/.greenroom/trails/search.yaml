steps:
  - fill: [{ target: { role: searchbox }, value: milk }]
  - click: { role: link, name: Pancakes }
