steps:
  - click: Tickets
  - click: New ticket
  - fill: { Enter a one-line summary of the ticket: "{{title}}" }
  - fill: [{ target: { role: textbox, within: Enter a detailed description }, value: "{{description}}" }]
  - click: Preview
  - click: Submit
