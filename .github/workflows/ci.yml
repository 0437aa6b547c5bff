name: CI

on:
  push:
    branches: [main]
  pull_request:

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

permissions:
  contents: read

jobs:
  test:
    # This image has Node, Chromium, and the conda that installs the pinned toolchain.
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - name: Allow the user namespace that keeps act off the network
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: npm test

  # The tests talk to a fake GitHub. This job tries the Action's reads on the real one.
  # The Action warns here that this workflow lacks its concurrency group; a dry run needs none.
  dry-run:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      issues: read
      pull-requests: read
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: ace
        uses: ./
        with:
          dry-run: true
          full-scan: true
          actuation-enabled: true
      # A dry run passes with a warning when a read fails, so look at what it found out.
      - name: Check that the repository and its seeds were read
        env:
          MODE: ${{ steps.ace.outputs.mode }}
          OUTCOMES: ${{ steps.ace.outputs.outcomes }}
        run: |
          echo "mode: $MODE, outcomes: $OUTCOMES"
          [[ -n $MODE && $OUTCOMES == "{"* ]]
