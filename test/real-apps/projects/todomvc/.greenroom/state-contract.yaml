# The items live in the browser's storage, so each goal starts with an empty list.
goals:
  complete:
    intent: Add the two items, and complete the first.
    start: &start /examples/{{framework}}/
    matrix: &frameworks
      framework: [react, vue, angularjs, backbone, emberjs, vanillajs, knockoutjs]
    data: &items
      first: Buy milk
      second: Walk the dog
    expect:
      - text: 1 item left
      - visible: { role: checkbox, within: "{{first}}", checked: true }
      - visible: { role: checkbox, within: "{{second}}", checked: false }

  rename:
    intent: Add the item, and give it the new name.
    start: *start
    matrix: *frameworks
    data:
      item: Buy milk
      newName: Buy oat drink
    expect:
      - text: "{{newName}}"
      - not: { text: "{{item}}" }
      - text: 1 item left

  filter:
    intent: Add the two items, complete the first, and show only the active ones.
    start: *start
    matrix: *frameworks
    data: *items
    expect:
      - text: 1 item left
      - text: "{{second}}"
      - not: { text: "{{first}}" }

  remove:
    intent: Add the two items, and delete the first.
    start: *start
    matrix: *frameworks
    grants: [delete]
    data: *items
    expect:
      - count: { role: checkbox, within: "{{second}}", is: 1 }
      - not: { text: "{{first}}" }
      - text: 1 item left
