# The Settings app of a fresh simulator, which is signed in to no account and has no backend of yours.
platform: ios
isolated: true
networkControl: sandboxed_backend
ios:
  bundleId: com.apple.Preferences
  device: Greenroom
  arguments: [-AppleLanguages, (en)]
