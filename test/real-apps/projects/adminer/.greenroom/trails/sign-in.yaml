steps:
  - select: { System: SQLite 3 }
  - fill: { Password: "{{password}}", Database: shop.db }
  - click: { role: button, name: Login }
