goals:
  about:
    intent: Open General, then About.
    expect:
      - title: About
      - text: Model Name
    budget: { seconds: 300 }
