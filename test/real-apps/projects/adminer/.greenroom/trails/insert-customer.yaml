steps:
  - click: { role: link, name: select, within: customers }
  - click: New item
  - fill:
      [
        { target: { role: textbox, within: name }, value: "{{name}}" },
        { target: { role: textbox, within: city }, value: "{{city}}" },
      ]
  - click: Save
