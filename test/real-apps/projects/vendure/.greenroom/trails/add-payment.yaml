steps:
  - click: { name: { contains: Add payment to order } }
  - click: { css: ng-select, within: { role: dialog } } # the list shows no field until it is open
  - click: { role: option, name: { contains: standard-payment } }
  - fill: { Transaction ID: "{{transaction}}" }
  - click: { role: button, name: { contains: Add payment }, within: { role: dialog } }
