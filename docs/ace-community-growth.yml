# Copy this file to .github/workflows/ace-community-growth.yml and fill in the pin at its end.
name: ACE Community Growth

# An event only means "look again": each run works from the repository's state, so the schedule
# picks up pull requests, and anything else whose own run was dropped.
on:
  issues:
    types: [opened, closed]
  push:
    branches: [main] # your default branch
  watch:
    types: [started]
  fork:
  schedule:
    - cron: "17 * * * *" # off the hour, when GitHub drops the most scheduled runs
  workflow_dispatch:

# The ledger has one writer at a time. Keep the group constant, and never cancel a run.
concurrency:
  group: ace-community-growth
  cancel-in-progress: false

permissions:
  contents: read
  issues: write
  pull-requests: read

jobs:
  growth:
    # A fork copies this file and its schedule. Remove this line if your project is itself a fork.
    if: ${{ !github.event.repository.fork }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      # PLACEHOLDER: replace OWNER with the account that hosts ace-growth, and the zeros with the
      # full SHA of a commit you have reviewed. This prints the newest:
      #   git ls-remote https://github.com/OWNER/ace-growth HEAD
      - uses: OWNER/ace-growth@0000000000000000000000000000000000000000
        # GitHub mails a failed run to whoever started it, and anyone can start these three.
        # The next scheduled run fails in their place, so you still hear of the problem.
        continue-on-error: ${{ contains(fromJSON('["issues", "watch", "fork"]'), github.event_name) }}
        with:
          actuation-enabled: ${{ vars.ACE_AUTONOMOUS_ACTUATION_ENABLED }}
          dry-run: ${{ vars.ACE_PAUSED }}
          seed-labels: good first issue, help wanted
