steps:
  - click: { testId: header--tooltip-settings }
  - click: Translations
  - click: German
