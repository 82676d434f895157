steps:
  - click: Gemini
  - check: Share with members
  - as: member
