name: CI

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/setup-node@v5
        with:
          node-version: 26
          package-manager-cache: false
      # The tests of node configs make network and mount namespaces, which takes root.
      - run: sudo chown -R root . && sudo env PATH="$PATH" CI=true .ci/run
