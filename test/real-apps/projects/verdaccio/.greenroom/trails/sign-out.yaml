steps:
  - click: { testId: logInDialogIcon }
  - click: Logout
