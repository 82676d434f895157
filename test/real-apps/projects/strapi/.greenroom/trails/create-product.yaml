steps:
  - click: Skip # the guided tour
  - click: Create new entry
  - fill: { name: "{{name}}", price: "{{price}}" }
  - select: { size: "{{size}}" }
  - click: Save
