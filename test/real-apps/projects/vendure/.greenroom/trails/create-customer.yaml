steps:
  - click: { role: link, name: Customers Customers } # its tooltip and its text
  - click: Create new customer
  - fill: { First name: Grace, Last name: Example, Email address: "{{email}}" }
  - click: Create
