goals:
  sign-in:
    intent: Sign in.
    start: /index.php?title=Spezial:Anmelden
    data: { user: Tester, password: { secret: APP_PASSWORD } }
    expect:
      - visible: { role: link, name: Abmelden }

  search:
    intent: Search for Leuchtturm.
    expect:
      - visible: { role: heading, name: Leuchtturm }
      - text: steht an der Küste

  edit-page:
    intent: Change the text of Leuchtturm, and save it.
    as: sign-in
    start: /index.php?title=Leuchtturm
    data: { text: Der Leuchtturm steht an der Küste und ist rot. }
    expect:
      - title: Leuchtturm – Testwiki
      - text: "{{text}}"

  view-history:
    intent: View the history of Leuchtturm.
    start: /index.php?title=Leuchtturm
    expect:
      - title: Versionsgeschichte
      - text: Erste Fassung

  create-page:
    intent: Create the page Mole.
    as: sign-in
    data: { text: Die Mole schützt den Hafen. }
    expect:
      - title: Mole – Testwiki
      - text: "{{text}}"

  move-page:
    intent: Move the page Hafen to Fischerhafen.
    as: sign-in
    start: /index.php?title=Hafen
    expect:
      - text: Verschiebung erfolgreich
      - visible: { role: link, name: Fischerhafen }

  create-account:
    intent: Create an account.
    grants: [signup]
    data: { user: Grete, password: { secret: APP_PASSWORD } }
    expect:
      - text: Willkommen, {{user}}!

  delete-page:
    intent: Delete the page Schuppen.
    as: sign-in
    start: /index.php?title=Schuppen
    grants: [delete]
    expect:
      - text: „Schuppen“ wurde gelöscht.
      - api: { path: "/index.php?title=Schuppen", status: 404 }
