# Written before the scout had met this app.
goals:
  read-message:
    intent: Find the message about the harvest supper and read it.
    tags: [unseen]
    expect: [{ url: /view/* }, { text: Bring a dish }]
