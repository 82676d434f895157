goals:
  admin:
    tags: everyday
    start: /login
    trail: sign-in
    data: { email: admin@example.test, password: { secret: APP_PASSWORD } }
    expect: [{ text: Signed in as admin }]
  member:
    tags: everyday
    start: /login
    trail: sign-in
    data: { email: member@example.test, password: { secret: APP_PASSWORD } }
    expect: [{ text: Signed in as member }]
  two-users:
    intent: Share Gemini, and find it as a member.
    tags: everyday
    as: admin
    start: /projects
    expect: [{ text: Signed in as member }, { visible: { role: link, name: Gemini } }]
  csv:
    intent: Export the projects.
    tags: everyday
    as: admin
    start: /projects
    expect: [{ download: { name: "*.csv", contains: "Apollo,300" } }]
  sorted-table:
    intent: Sort the projects by budget.
    tags: everyday
    as: admin
    start: /projects
    expect: [{ order: [Gemini, Apollo, Mercury] }]
  total:
    tags: everyday
    as: admin
    start: /projects
    smoke: true
    expect: [{ sum: { column: Budget, equals: Total } }, { count: { role: row, atLeast: 4 } }]
  payments-down:
    intent: Try to switch to Business while the payment service is down.
    tags: everyday
    as: admin
    start: /projects
    stubs: [{ method: POST, path: /api/pay, status: 503, json: { error: down } }]
    expect: [{ text: Payments are down }]
  expired-trial:
    tags: everyday
    as: admin
    start: /billing
    smoke: true
    browser: { clock: +15d }
    expect: [{ text: Your trial has ended }]
  phone:
    intent: Open the billing page on a phone.
    tags: everyday
    as: admin
    start: /projects
    browser: { device: Pixel 7 }
    expect: [{ url: /billing }, { text: { matches: '\d+ days of your trial' } }]
  seeded-data:
    intent: Rename a project.
    tags: everyday
    as: admin
    data: { name: "Vesta {{unique}}" }
    setup:
      - request: { method: POST, path: /test/projects, json: { name: "Juno {{unique}}" } }
        capture: { id: project.id }
    teardown:
      - request: { method: DELETE, path: "/test/projects/{{id}}" }
    start: /projects/{{id}}
    expect: [{ text: Project renamed }, { text: "{{name}}", afterReload: true }]
  shared-sub-flow:
    intent: Have statements sent yearly.
    tags: everyday
    as: admin
    start: /projects
    expect: [{ value: { Send statements: Yearly }, afterReload: true }]
  upgrade:
    intent: Switch to Business.
    tags: everyday
    as: admin
    start: /projects
    grants: purchase
    expect: [{ text: Welcome to Business }]
  delete-project:
    intent: Delete Skylab.
    tags: everyday
    as: admin
    start: /projects
    grants: delete
    expect: [{ url: /projects }, { not: { text: Skylab } }]
  # A baseline depends on the machine's fonts, so the test records its own.
  visual:
    as: admin
    start: /projects
    expect: [{ screenshot: billing }]
