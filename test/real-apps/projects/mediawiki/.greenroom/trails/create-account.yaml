steps:
  - click: Benutzerkonto erstellen
  - fill: { Benutzername: "{{user}}", Passwort: "{{password}}", Passwort bestätigen: "{{password}}" }
  - click: { role: button, name: Benutzerkonto erstellen }
