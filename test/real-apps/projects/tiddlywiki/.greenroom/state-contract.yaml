# Open pages share their list of open notes, and their drafts, through the server, so the goals take turns.
goals:
  create-note:
    intent: Create a note.
    lock: wiki
    data: { title: Tides, text: High water is at noon. }
    expect:
      - visible: { role: heading, name: "{{title}}" }
      - text: "{{text}}"
      - request: { method: PUT, path: "/recipes/default/tiddlers/{{title}}", status: 204 }

  edit-note:
    intent: Change the text of Shopping.
    lock: wiki
    data: { text: Apples and cheese. }
    expect:
      - text: "{{text}}"
      - request: { method: PUT, path: /recipes/default/tiddlers/Shopping, status: 204 }

  tag-note:
    intent: Tag the note Chores.
    start: /#Chores
    lock: wiki
    data: { tag: Weekend }
    expect:
      - text: "{{tag}}"
      - request: { method: PUT, path: /recipes/default/tiddlers/Chores, status: 204 }

  search:
    intent: Search for milk, and open the note that mentions it.
    lock: wiki
    expect:
      - text: Flour, eggs and milk.

  close-all:
    intent: Close all notes.
    lock: wiki
    expect:
      - text: a non-linear personal web notebook
      - not: { visible: { role: heading, name: Shopping } }

  change-title:
    intent: Change the title of the site.
    lock: wiki
    data: { title: Harbour notes }
    expect:
      - title: "{{title}}"
      - request: { method: PUT, path: /recipes/default/tiddlers/*SiteTitle, status: 204 }

  delete-note:
    intent: Delete the note Scraps.
    start: /#Scraps
    lock: wiki
    grants: [delete]
    expect:
      - not: { text: Nothing worth keeping. }
      - request: { method: DELETE, path: /bags/default/tiddlers/Scraps, status: 204 }
