# A deploy replaces all flows and interrupts every other open editor, so the goals take turns.
goals:
  sign-in:
    intent: Sign in.
    data: { user: tester, password: { secret: APP_PASSWORD } }
    expect:
      - text: Say hello

  add-flow:
    intent: Add a flow, and deploy.
    as: sign-in
    lock: editor
    expect:
      - text: Flow 1
      - &deployed { text: Successfully deployed }

  rename-flow:
    intent: Rename the flow Greeting, and deploy.
    as: sign-in
    lock: editor
    data: { name: Welcome }
    expect:
      - text: "{{name}}"
      - not: { text: Greeting }
      - *deployed

  add-node:
    intent: Drag a debug node into the flow, and deploy.
    as: sign-in
    lock: editor
    expect:
      - text: debug 1
      - *deployed

  deploy:
    intent: Rename the node "Show it", and deploy the change.
    as: sign-in
    lock: editor
    data: { name: Print it }
    expect:
      - text: "{{name}}"
      - request: { method: POST, path: /flows, status: 200, times: 1 }
      - *deployed

  fire-node:
    intent: Fire the node "Say hello", and read its message.
    as: sign-in
    lock: editor
    expect:
      - text: Ahoy there

  export-flow:
    intent: Export the flow as a file.
    as: sign-in
    lock: editor
    expect:
      - download: flows.json

  delete-flow:
    intent: Delete the flow Spare, and deploy.
    as: sign-in
    lock: editor
    grants: [delete]
    expect:
      - not: { text: Spare }
      - *deployed
