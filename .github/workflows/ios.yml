name: iOS

on:
  workflow_dispatch:
  push:
    branches: [main]
    paths: [drivers/**, examples/ios-settings/**, .github/workflows/ios.yml]
  pull_request:
    paths: [drivers/**, examples/ios-settings/**, .github/workflows/ios.yml]

permissions:
  contents: read

jobs:
  settings:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
        with:
          node-version: 24
      - run: npm ci
      - name: Install Appium
        run: |
          npm install --global appium@4.1.0
          appium driver install xcuitest@13.11.1
      - name: Create the simulator that the example names
        run: |
          type=$(xcrun simctl list --json devices available |
            jq -r '[.devices[][] | select(.name | startswith("iPhone"))][-1].deviceTypeIdentifier')
          xcrun simctl bootstatus "$(xcrun simctl create Greenroom "$type")" -b
      # Built here, it does not count against the five minutes that a session has to start.
      - name: Build WebDriverAgent
        run: appium driver run xcuitest build-wda --name Greenroom
      - name: Walk
        working-directory: examples/ios-settings
        run: |
          appium --address 127.0.0.1 --log "$RUNNER_TEMP/appium.log" >/dev/null 2>&1 &
          curl --silent --fail --retry 60 --retry-delay 1 --retry-connrefused http://127.0.0.1:4723/status
          node ../../dist/greenroom.js walk --planner trail --out "$RUNNER_TEMP/bundle"
      - if: always()
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ios-settings
          path: |
            ${{ runner.temp }}/bundle
            ${{ runner.temp }}/appium.log
