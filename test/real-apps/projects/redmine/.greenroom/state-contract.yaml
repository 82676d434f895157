goals:
  sign-in:
    intent: Sign in.
    start: /login
    data: { user: admin, password: { secret: APP_PASSWORD } }
    expect:
      - text: Logged in as admin

  file-issue:
    intent: File an issue in Lighthouse.
    as: sign-in
    start: &issues /projects/lighthouse/issues
    data: { subject: The horn is silent, description: It made no sound in the fog. }
    expect:
      - text: "Issue #5 created."
      - visible: { role: heading, name: "{{subject}}" }

  close-issue:
    intent: Close the issue "The lamp flickers".
    as: sign-in
    start: *issues
    expect:
      - text: Successful update.
      - text: Status changed from New to Closed

  log-time:
    intent: Log two hours on "The lamp flickers".
    as: sign-in
    start: /issues/1
    data: { comment: Changed the wick }
    expect:
      - text: Successful creation.
      - text: 2:00 h

  filter-issues:
    intent: List only the closed issues.
    as: sign-in
    start: *issues
    expect:
      - { text: Rejected, within: Paint the rail }
      - not: { text: The door sticks }

  create-project:
    intent: Create a project.
    as: sign-in
    data: { name: Harbour }
    expect:
      - url: /projects/harbour/settings
      - text: Successful creation.

  register:
    intent: Register an account.
    grants: [signup]
    data: { login: grace, email: grace@example.test, password: { secret: APP_PASSWORD } }
    expect:
      - text: Your account has been activated.
      - text: Logged in as {{login}}

  delete-issue:
    intent: Delete the issue "Filed by mistake".
    as: sign-in
    start: *issues
    grants: [delete]
    expect:
      - text: Successful deletion.
      - api: { path: /issues/3, status: 404 }
