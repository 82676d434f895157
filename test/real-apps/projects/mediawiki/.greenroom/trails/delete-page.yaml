steps:
  - click: Weitere
  - click: Löschen
  - click: Seite löschen
