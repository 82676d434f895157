goals:
  sign-in:
    intent: Sign in.
    data: { user: tester, password: { secret: APP_PASSWORD } }
    expect:
      - request: { method: POST, path: /-/verdaccio/sec/login, status: 200 }
      - not: { visible: { role: button, name: Login } }

  search:
    intent: Search for blue-mug, and open it.
    expect:
      - url: /-/web/detail/blue-mug
      - text: Holds tea and coffee

  read-readme:
    intent: Read the readme of blue-mug.
    expect:
      - visible: { role: heading, name: About blue-mug }
      - text: Wash it by hand.

  list-versions:
    intent: List the versions of blue-mug.
    expect:
      - text: Version history
      - visible: { role: link, name: 1.0.0 }

  open-version:
    intent: Open version 1.0.0 of blue-mug.
    expect:
      - url: /-/web/detail/blue-mug/v/1.0.0
      - text: Holds tea
      - not: { text: Holds tea and coffee }

  download-tarball:
    intent: Download the tarball of blue-mug.
    expect:
      - download: blue-mug-1.1.0.tgz

  change-language:
    intent: Change the language to German.
    expect:
      - visible: { role: dialog, name: Konfiguration }

  sign-out:
    intent: Sign out.
    as: sign-in
    expect:
      - visible: { role: button, name: Login }
