goals:
  sign-in:
    intent: Sign in.
    start: /admin/login/
    data: { user: tester, password: { secret: APP_PASSWORD } }
    expect:
      - url: /admin/
      - title: Dashboard

  add-page:
    intent: Add a draft page under Home.
    as: sign-in
    start: &home /admin/pages/3/
    lock: page-tree
    data: { title: Our team }
    expect:
      - text: Page '{{title}}' created.

  publish-page:
    intent: Publish the draft "Summer fair".
    as: sign-in
    start: *home
    expect:
      - text: Page 'Summer fair' has been published.
      - api: { path: /summer-fair/, status: 200 }

  search-pages:
    intent: Search the pages for the opening hours.
    as: sign-in
    expect:
      - url: /admin/pages/*/?q=hours
      - visible: { role: link, name: Opening hours }
      - not: { text: Summer fair }

  upload-document:
    intent: Upload a document, and give it a title.
    as: sign-in
    data: { document: { file: prices.txt }, title: Price list }
    expect:
      - text: Document updated.

  add-redirect:
    intent: Redirect an old path to the opening hours.
    as: sign-in
    data: { from: /times, to: "http://127.0.0.1/opening-hours/" }
    expect:
      - text: Redirect '{{from}}' added.

  add-user:
    intent: Add an editor.
    as: sign-in
    grants: [signup]
    data: { newUser: grace, email: grace@example.test }
    expect:
      - text: User '{{newUser}}' created.

  delete-page:
    intent: Delete the page "Old news".
    as: sign-in
    start: *home
    lock: page-tree
    grants: [delete]
    expect:
      - text: Page 'Old news' deleted.
      - api: { path: /old-news/, status: 404 }
