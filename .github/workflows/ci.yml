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
