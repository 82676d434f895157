steps:
  - click: Media Library
  - upload: { Add assets: "{{picture}}" }
