export const HELP = `Shows what ACE would do to a repository. It never writes to GitHub.

Usage:
  ace-growth plan FILE [flags]               plan a fixture or a \`gh api\` issue listing;
                                             FILE is - for standard input
  ace-growth plan --repo OWNER/NAME [flags]  plan a real repository
  ace-growth demo                            watch a burst of dropped runs get repaired
  ace-growth playground [--port N]           serve the playground on this computer

Flags of plan:
  --json                     print the report as JSON
  --workflow FILE            take the inputs from ACE's step in this workflow, and check it;
                             by default, the repository's or the fixture's own

  The Action's inputs, over those in the workflow:
  --actuation-enabled        opt in to creating seeds
  --dry-run                  plan a paused run, which writes nothing
  --full-scan                sweep all issues, not only those that changed
  --seed-title TEXT          a template with {{number}} and {{url}}
  --seed-body TEXT           the same
  --seed-labels LIST         labels besides growth-seed (default: help wanted)
  --spawn-since YYYY-MM-DD   leave out pull requests merged before this day
  --max-open-seeds N         queue new seeds while this many are open (default: no limit)
  --review-capacity N        the load at which credit halves (default: 8)

  With FILE only:
  --protected                take the default branch as protected
  --event NAME               the trigger, such as push or workflow_dispatch
  --now TIME                 when the run starts, such as 2027-01-02T12:00:00Z

  A switch also takes a value, as in --actuation-enabled=false.

Environment, for --repo:
  GH_TOKEN, GITHUB_TOKEN     a token that can read the repository
  GITHUB_API_URL             for GitHub Enterprise Server: https://HOST/api/v3

Exit status:
  0  a run would succeed     2  bad usage, input or fixture
  1  a run would refuse      3  GitHub could not be read`;
