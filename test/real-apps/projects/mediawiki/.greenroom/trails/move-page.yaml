steps:
  - click: Weitere
  - click: Verschieben
  - fill: { Neuer Titel: Fischerhafen }
  - click: Seite verschieben
