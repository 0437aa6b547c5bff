name: ACE Growth
description: Turns merged pull requests into starter issues for newcomers, and keeps a ledger of what became of them.
branding:
  icon: trending-up
  color: green

inputs:
  github-token:
    description: "A token with `contents: read`, `issues: write` and `pull-requests: read`."
    default: ${{ github.token }}
  actuation-enabled:
    description: "The opt-in half of the gate. Only exactly `true` opens it."
    default: "false"
  dry-run:
    description: "`true` plans and reports, and writes nothing. Empty means `false`."
    default: "false"
  full-scan:
    description: "`true` sweeps all issues in this run, not only those that changed."
    default: "false"
  seed-title:
    description: "The title of a generated seed, with `{{number}}` and `{{url}}`. Empty means the built-in one."
    default: ""
  seed-body:
    description: "The text of a generated seed, with `{{number}}` and `{{url}}`. Empty means the built-in one."
    default: ""
  seed-labels:
    description: "Labels for a generated seed besides `growth-seed`, separated by commas or lines."
    default: help wanted
  max-open-seeds:
    description: "A whole number from 1. While this many seeds are open, further ones wait in a queue. Empty means no limit."
    default: ""
  spawn-since:
    description: "A UTC date, YYYY-MM-DD. Pull requests merged before it get no seed."
    default: ""
  review-capacity:
    description: "The review load at which events earn half their credit, and above which the mode is CONSOLIDATE."
    default: "8"

outputs:
  mode:
    description: "`DORMANT`, `EXPLORE`, `GROW` or `CONSOLIDATE`."
  credit:
    description: "The credit as of this run."
  review-load:
    description: "The review load as of this run."
  ledger-issue:
    description: "The ledger's issue number. Empty while there is no ledger."
  labelled:
    description: "A JSON array of the issues that this run labelled `growth-seed`."
  spawned:
    description: "A JSON array of the issues that this run created as seeds."
  backlog:
    description: "A JSON array of the merged pull requests that still have no seed."
  outcomes:
    description: "A JSON object: the open seeds by stage, those that need a maintainer, and how the closed ones ended. `null` if they have never been read."

runs:
  using: node24
  main: dist/action.cjs
