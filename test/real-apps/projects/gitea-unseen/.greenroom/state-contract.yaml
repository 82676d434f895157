# The goals tagged `unseen` were written before the scout had met their pages. The others only prepare for them.
goals:
  sign-in:
    intent: Sign in.
    start: /user/login
    data: { username: ada, password: { secret: GITEA_PASSWORD } }
    expect: [{ title: Dashboard }]

  repository:
    intent: Create a repository, and open an issue in it.
    as: sign-in
    data: { repository: "plans-{{unique}}", title: The gate squeaks }
    expect: [{ url: "/ada/{{repository}}/issues/1" }]

  organisation:
    intent: Create an organization.
    tags: [unseen]
    as: sign-in
    data: { organization: "guild-{{unique}}" }
    expect: [{ api: { path: "/api/v1/orgs/{{organization}}", status: 200 } }]

  label:
    intent: Add a label called "needs-oil" for the repository's issues.
    tags: [unseen]
    as: sign-in
    needs: [repository]
    start: &repository /ada/{{repository}}
    expect: [{ url: /*/*/labels }, { text: needs-oil }]

  milestone:
    intent: Create a milestone for the repository's issues.
    tags: [unseen]
    as: sign-in
    needs: [repository]
    start: *repository
    data: { milestone: Spring release }
    expect: [{ url: /*/*/milestones }, { text: Spring release }]

  wiki:
    intent: Write the first page of the wiki.
    tags: [unseen]
    as: sign-in
    needs: [repository]
    start: *repository
    data: { content: Oil it once a month. }
    expect: [{ url: /*/*/wiki/* }, { text: Oil it once a month. }]

  close-issue:
    intent: Close the issue "The gate squeaks".
    tags: [unseen]
    as: sign-in
    needs: [repository]
    start: *repository
    expect: [{ text: closed this issue }]

  sign-out:
    intent: Sign in, then sign out again.
    tags: [unseen]
    start: /user/login
    data: { username: ada, password: { secret: GITEA_PASSWORD } }
    expect: [{ request: { method: POST, path: /user/logout } }, { visible: { role: link, name: Sign In } }]
