steps:
  - click: Settings
  - click: Redirects
  - click: Add redirect
  - fill: { Redirect from: "{{from}}", Redirect to any URL: "{{to}}" }
  - click: Create
