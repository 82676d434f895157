name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
      # It fetches actionlint, Gitea and Mailpit from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: npm ci && npx playwright install --with-deps chromium
      - run: bash .ci/run
