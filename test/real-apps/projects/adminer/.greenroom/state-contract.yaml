goals:
  sign-in:
    intent: Sign in to the SQLite database shop.db.
    data: { password: { secret: APP_PASSWORD } }
    expect:
      - text: Tables and views

  list-orders:
    intent: List the orders.
    as: sign-in
    start: &database /adminer/shop.php?sqlite=&username=&db=shop.db
    expect:
      - text: 3 rows
      - { text: "30", within: Teapot }

  filter-orders:
    intent: Show only the orders for a teapot.
    as: sign-in
    start: *database
    expect:
      - text: 1 row
      - visible: { role: row, name: Teapot }
      - not: { text: Blue mug }

  insert-customer:
    intent: Add a customer.
    as: sign-in
    start: *database
    data: { name: Initech, city: Hull }
    expect:
      - text: Item 3 has been inserted.
      - { text: "{{city}}", within: "{{name}}" }

  edit-total:
    intent: Change the total of the order for a red plate.
    as: sign-in
    start: *database
    data: { total: "11.5" }
    expect:
      - text: Item has been updated.
      - { text: "{{total}}", within: Red plate }

  run-query:
    intent: Run an SQL query that finds the city of Globex.
    as: sign-in
    start: *database
    data: { query: select city from customers where id = 2 }
    expect:
      - visible: { role: cell, name: York }
      - not: { text: Leeds }

  delete-row:
    intent: Delete the coupon WINTER.
    as: sign-in
    start: *database
    grants: [delete]
    expect:
      - text: 1 item has been affected.
      - visible: { role: row, name: SPRING }
      - not: { visible: { role: row, name: WINTER } }

  drop-table:
    intent: Drop the table old_prices.
    as: sign-in
    start: *database
    grants: [delete]
    expect:
      - text: Table has been dropped.
      - not: { visible: { role: link, name: old_prices } }
