# A server either confirms new addresses by mail or does not, so pick its goals by tag: --tag open or --tag mail.
goals:
  sign-up:
    intent: Register a new account.
    tags: [open]
    start: /user/sign_up
    grants: [signup]
    data: &newcomer
      username: "grace-{{unique}}"
      email: "grace-{{unique}}@example.test"
      password: { secret: GITEA_PASSWORD }
    expect:
      - text: Account was successfully created
      - request: { method: POST, path: /user/sign_up, status: 303, times: 1 }

  confirmed-sign-up:
    intent: Register a new account, and activate it with the link in the mail.
    tags: [mail]
    start: /user/sign_up
    grants: [signup]
    data: *newcomer
    expect:
      - text: Account has been activated

  sign-in:
    intent: Sign in.
    tags: [open]
    start: /user/login
    data:
      username: ada
      password: { secret: GITEA_PASSWORD }
    expect:
      - title: Dashboard # a wrong password is answered 200 too

  set-name:
    intent: Set the full name in the profile settings.
    tags: [open]
    as: sign-in
    data:
      fullName: "Ada {{unique}}"
    expect:
      - text: Your profile has been updated.
      - value: { Full Name: "{{fullName}}" }

  create-repository:
    intent: Create a private repository, and open an issue in it.
    tags: [open]
    as: sign-in
    data:
      repository: "notes-{{unique}}"
      title: The kettle is broken
      description: It clicks, and stays cold.
    expect:
      - url: /{{username}}/{{repository}}/issues/1
      - text: "{{title}}"
      - text: "{{description}}"
      - request: { method: POST, path: /repo/create, body: { private: "on" }, times: 1 }

  delete-repository:
    intent: Delete the repository.
    tags: [open]
    as: sign-in
    needs: [create-repository]
    start: /{{username}}/{{repository}}
    grants: [delete]
    expect:
      - text: The repository has been deleted.
      - api: { path: "/{{username}}/{{repository}}", status: 404 }

  admin-sign-in:
    intent: Sign in as the administrator.
    tags: [admin]
    start: /user/login
    data:
      username: keeper
      password: { secret: GITEA_PASSWORD }
    expect:
      - title: Dashboard
      - api: { path: /-/admin, status: 200 }
