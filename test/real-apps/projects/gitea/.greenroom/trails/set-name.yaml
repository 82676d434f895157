steps:
  - click: Profile and Settings…
  - click: Settings
  - fill: { Full Name: "{{fullName}}" }
  - click: Update Profile
