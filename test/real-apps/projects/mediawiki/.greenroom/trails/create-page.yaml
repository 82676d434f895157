steps:
  - fill: { Testwiki durchsuchen: Mole }
  - press: Enter
  - click: { role: link, name: Mole }
  - fill: { Wikitext-Editor: "{{text}}" }
  - click: Seite speichern
