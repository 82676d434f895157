goals:
  sign-in:
    intent: Sign in.
    start: /login
    data: { user: tester, password: { secret: APP_PASSWORD } }
    expect:
      - visible: { role: link, name: Admin } # the sign-in page itself has the word "Logout"

  open-check-in:
    intent: Open the latest check-in.
    expect:
      - title: Check-in
      - text: Add a readme
      - text: Added README.md

  read-readme:
    intent: Read README.md.
    expect:
      - url: /file
      - text: Trim the wick at dusk.

  file-ticket:
    intent: File a ticket.
    as: sign-in
    data: { title: The horn is silent, description: It made no sound in the fog. }
    expect:
      - url: /tktview/*
      - text: "{{title}}"
      - text: "{{description}}"

  close-ticket:
    intent: Close the ticket "The lamp flickers" as fixed.
    as: sign-in
    expect:
      - url: /tktview/*
      - text: The lamp flickers
      - { text: Closed, within: "Status:" }

  edit-home-page:
    intent: Change the text of the home wiki page.
    as: sign-in
    start: /wiki?name=Lighthouse
    data: { text: Mind the steps. }
    expect:
      - url: /wiki
      - text: "{{text}}"

  add-user:
    intent: Create an account for Grace.
    as: sign-in
    grants: [signup]
    data: { login: grace }
    expect:
      - url: /setup_ulist
      - visible: { role: link, name: "{{login}}" }

  delete-report:
    intent: Delete the ticket report format "Old titles".
    as: sign-in
    grants: [delete]
    expect:
      - url: /reportlist
      - text: All Tickets
      - not: { text: Old titles }
