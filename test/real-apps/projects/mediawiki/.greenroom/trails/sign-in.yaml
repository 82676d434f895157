steps:
  - fill: { Benutzername: "{{user}}", Passwort: "{{password}}" }
  - click: { role: button, name: Anmelden }
