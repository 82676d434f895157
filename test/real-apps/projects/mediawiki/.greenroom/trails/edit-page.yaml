steps:
  - click: Bearbeiten
  - fill: { Wikitext-Editor: "{{text}}" }
  - click: Änderungen speichern
