steps:
  - click: More options for 'Old news'
  - click: Delete
  - click: Yes, delete it
