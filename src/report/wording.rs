//! What each problem says: its cause, and its remedy.

use std::fmt;

use crate::diagnostic::prose::{counted, listed, quoted};
use crate::guard::CONCURRENCY_GROUP as GROUP;
use crate::model::{Failure, PullNumber};
use crate::problem::{DamagedSeed, Place, Problem};
use crate::seeds::descendants::MAX_AUTOMATIC_SPAWN_RECOVERY as CAP;

const NEXT_RUN_CATCHES_UP: &str = "the next run picks up whatever this one left undone";

fn says(message: impl Into<String>, help: impl Into<String>) -> (String, String) {
    (message.into(), help.into())
}

#[expect(clippy::too_many_lines, reason = "one flat table, with an arm for each problem")]
pub fn explain(problem: &Problem) -> (String, String) {
    match problem {
        Problem::InputInvalid { input, cause, remedy } => {
            says(format!("input `{input}` {cause}"), *remedy)
        }
        Problem::OptInIgnored(value) => says(
            format!("`actuation-enabled` is {}, so the gate stays shut", quoted(value)),
            "set it to exactly `true` to opt in, or to `false` to silence this",
        ),
        Problem::TokenMissing => says(
            "the GitHub token is missing, or has characters that no token has",
            "in a workflow, leave `github-token` out or give it a secret that exists; on the \
             command line, set `GH_TOKEN`",
        ),
        Problem::EnvironmentInvalid(cause) => says(
            cause,
            "run the Action from a workflow's `uses:` step, or give the command `--repo OWNER/NAME`",
        ),
        Problem::FixtureInvalid { cause, position } => says(
            match position {
                Some(at) => format!("line {}, column {}: {cause}", at.line, at.column),
                None => cause.clone(),
            },
            "give UTF-8 JSON that follows fixture.schema.json, or the output of \
             `gh api --paginate 'repos/OWNER/NAME/issues?state=all'`",
        ),
        Problem::FixtureTooLarge { limit_mb } => says(
            format!("the fixture is over the limit of {limit_mb} MB"),
            "leave out closed issues that hold no marker, or use `ace-growth plan --repo`",
        ),

        Problem::WorkflowGroup { place, found } => says(
            match found {
                Some(found) => {
                    format!("{place}: the concurrency group is {}, not `{GROUP}`", quoted(found))
                }
                None => {
                    format!("{place}: neither the workflow nor this job has a concurrency group")
                }
            },
            format!(
                "the ledger must have one writer at a time; give the workflow this constant group:\n\
                 \n    concurrency:\n      group: {GROUP}\n      cancel-in-progress: false"
            ),
        ),
        Problem::WorkflowCancels { place, found } => says(
            format!(
                "{place}: `cancel-in-progress` is {}, which can stop a run between writes",
                quoted(found)
            ),
            "write `cancel-in-progress: false`",
        ),
        Problem::WorkflowMatrix { place } => says(
            format!("{place}: this matrix would run the job more than once at a time"),
            "remove the matrix from this job, or set `max-parallel: 1`",
        ),
        Problem::WorkflowTooLarge { path } => says(
            format!("{} is over 1 MB, or its aliases expand to more than that", quoted(path)),
            "move this job to a small workflow of its own",
        ),
        Problem::WorkflowUnchecked { cause } => says(
            format!("the workflow could not be checked: {cause}"),
            format!(
                "make sure that it has the concurrency group `{GROUP}`, with `cancel-in-progress: false`"
            ),
        ),

        Problem::IssuesDisabled => says(
            "issues are disabled in this repository, and the ledger is an issue",
            "enable Issues under Settings, General, Features, or disable this workflow",
        ),
        Problem::RepositoryArchived => says(
            "this repository is archived, so nothing can be written to it",
            "unarchive it, or disable this workflow",
        ),
        Problem::ListsInconsistent => says(
            "GitHub's lists leave out too much to show that an issue does not exist already",
            "nothing was written; run again later",
        ),
        Problem::ScanIncomplete => says(
            "not all recent changes were read: there are too many, a page came back empty, or the \
             rate budget is low",
            "nothing to do; the next scan or sweep covers them",
        ),
        Problem::SweepUnfinished => says(
            "the sweep of all issues is not finished, so older seeds may still lack their label",
            "nothing to do; the next run goes on with it",
        ),

        Problem::LedgerInvalid { issue, cause } => says(
            format!("issue {issue}: {cause}"),
            "correct the ACE_STATE block, or restore it from the issue's edit history; to start \
             afresh, close the issue and remove `ace:ledger`",
        ),
        Problem::LedgerDoubled(issues) => says(
            format!("several open issues are labelled `ace:ledger`: {}", listed(issues)),
            "keep the one with the right state, and remove the label from the others",
        ),
        Problem::LedgerAmbiguous(issues) => says(
            format!("several open issues could be adopted as the ledger: {}", listed(issues)),
            "add `ace:ledger` to the one with the right state",
        ),
        Problem::LedgerNotStored(issue) => says(
            format!("GitHub accepted the body of the ledger {issue}, and stored another"),
            format!("shorten any notes in that issue; {NEXT_RUN_CATCHES_UP}"),
        ),
        Problem::LedgerNotesCut => says(
            "the notes in the ledger were cut to fit GitHub's 65,536 characters",
            "take the rest from the issue's edit history, and move it to a comment",
        ),
        Problem::CreditVanishing { load, review_capacity } => says(
            format!(
                "events earn almost no credit: the review load is {load}, far over the \
                 `review-capacity` of {review_capacity}"
            ),
            "if this much open work is normal here, raise `review-capacity`",
        ),

        Problem::MarkerIgnored(issues) => {
            let issues: Vec<_> =
                issues.iter().map(|(issue, seen)| format!("{issue} ({seen})")).collect();
            says(
                format!(
                    "the seed marker was ignored, as its author is not trusted, in {}",
                    listed(&issues)
                ),
                "if it is a seed, add `growth-seed` by hand; private organisation members can show \
                 as CONTRIBUTOR",
            )
        }
        Problem::LabelRefused { issue, failure } => says(
            match failure {
                Some(failure) => format!("{issue} refused the label `growth-seed`: {failure}"),
                None => format!("the label `growth-seed` did not stick to {issue}"),
            },
            "each run tries again; check that the issue is not locked and the label not archived",
        ),
        Problem::LabelsDeferred(count) => says(
            format!(
                "labelling stopped at this run's limit, with {} to go",
                counted(*count, "seed")
            ),
            "nothing to do; the next run goes on with them",
        ),
        Problem::LabelDropped { issue, label } => says(
            format!("GitHub dropped the label `{label}` from {issue}"),
            "add it by hand; then give the token `issues: write` and push access, and check that \
             the label is not archived",
        ),

        Problem::BacklogTooLarge { repository, parents } => backlog(repository, parents),
        Problem::SeedDamaged(seed) => damaged(*seed),
        Problem::SeedByOutsider(pairs) => {
            let pairs: Vec<_> =
                pairs.iter().map(|(parent, seed)| format!("{seed} (for {parent})")).collect();
            says(
                format!("an outsider's issue stands in for a generated seed: {}", listed(&pairs)),
                "if it is not a real seed, remove its `growth-seed` label, and one will be created",
            )
        }
        Problem::ParentsLeftOut { count, since } => says(
            format!(
                "`spawn-since` leaves out {} merged before {}",
                counted(*count, "labelled pull request"),
                since.to_the_minute(),
            ),
            "nothing to do; they get no seed and do not count toward the cap",
        ),
        Problem::CreateUncertain(doing) => says(
            format!("the request to {doing} had no clear answer, and the issue has not appeared"),
            "it was not sent again; the next run looks first, and creates it only if it is missing",
        ),

        Problem::PermissionMissing { doing, permission } => says(
            format!("could not {doing}: the token lacks `{permission}`"),
            format!(
                "add `{permission}` under the workflow's `permissions`, or grant it to the token"
            ),
        ),
        Problem::TokenRejected => says(
            "GitHub does not accept the token",
            "replace it: it has expired, was revoked, or belongs to another server",
        ),
        Problem::RateLimited { doing, until } => says(
            format!("could not {doing}: GitHub's rate limit was reached"),
            format!("try again after {until}; {NEXT_RUN_CATCHES_UP}"),
        ),
        Problem::RequestFailed { doing, failure } => says(
            format!("could not {doing}: {failure}"),
            match failure {
                Failure::Gone => {
                    "check that it exists, that issues are enabled and that the token can see it"
                        .into()
                }
                Failure::Rejected(_) => {
                    format!("remove the cause that GitHub names; {NEXT_RUN_CATCHES_UP}")
                }
                _ => format!("try again in a few minutes; {NEXT_RUN_CATCHES_UP}"),
            },
        ),
    }
}

fn backlog(repository: &str, parents: &[PullNumber]) -> (String, String) {
    /// The length at which a command is still good to read and to paste.
    const MAX_PER_COMMAND: usize = 300;
    let command = |parents: &[PullNumber], flag| {
        let numbers: Vec<_> =
            parents.iter().take(MAX_PER_COMMAND).map(|it| it.0.to_string()).collect();
        format!(
            "    for n in {}; do gh pr edit $n --repo {repository} --{flag} growth:spawn; done",
            numbers.join(" ")
        )
    };
    let surplus = &parents[CAP.min(parents.len())..];
    let next_batch = &surplus[..CAP.min(surplus.len())];
    says(
        format!(
            "{} merged pull requests are waiting for a seed, and the cap is {CAP}, so none was \
             created: {}",
            parents.len(),
            listed(parents),
        ),
        format!(
            "if their `growth:spawn` labels are stale, set `spawn-since`, or drop them:\n\n{}\n\n\
             If the seeds are wanted, take the label off all but {CAP} and let a run pass:\n\n{}\n\n\
             Then put it back, {CAP} at a time:\n\n{}",
            command(parents, "remove-label"),
            command(surplus, "remove-label"),
            command(next_batch, "add-label"),
        ),
    )
}

fn damaged(
    DamagedSeed { parent, issue, has_label, has_marker, .. }: DamagedSeed,
) -> (String, String) {
    let label = (!has_label).then(|| "the label `growth-seed`".to_owned());
    let marker = (!has_marker).then(|| format!("the marker `spawned-from:pr-{}`", parent.0));
    let lost = label.into_iter().chain(marker).collect::<Vec<_>>().join(" and ");
    says(
        format!("{issue} was created for {parent} and lacks {lost}; no second seed is created"),
        format!("give {issue} {lost} back, or take `growth:spawn` off {parent}"),
    )
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(&format!("{}:{}", self.path, self.line)))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unclear(detail) | Self::Overloaded(detail) | Self::Rejected(detail) => {
                f.write_str(&quoted(detail))
            }
            Self::RateLimited { until } => write!(f, "the rate limit holds until {until}"),
            Self::Denied(permission) => write!(f, "the token lacks `{permission}` for it"),
            Self::Unauthorized => f.write_str("GitHub does not accept the token"),
            Self::Gone => f.write_str("it was not found, or has moved"),
        }
    }
}
