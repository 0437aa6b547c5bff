//! What a run tells a maintainer about seeds.

use itertools::Itertools;

use super::Survey;
use super::approval::MAX_APPROVED;
use super::brief::Briefing;
use super::census::Census;
use super::ignored::IgnoredMarker;
use super::queue::{MAX_AUTOMATIC_SPAWN_RECOVERY as CAP, Spawn};
use super::survey::PATIENCE_WITH_BRIEFS;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::prose::{counted, listed, quoted};
use crate::model::{IssueNumber, PullNumber, RepositoryName, Time};
use crate::reading::Reading;
use crate::remote::Failure;

pub(super) fn opt_in_ignored(value: &str) -> Diagnostic {
    let message = format!("`actuation-enabled` is {}, so the gate stays shut", quoted(value));
    Diagnostic::warning("opt-in-ignored", message)
        .help("set it to exactly `true` to opt in, or to `false` to silence this")
}

pub(super) fn marker_ignored(markers: &[IgnoredMarker]) -> Option<Diagnostic> {
    let issues =
        markers.iter().map(|it| format!("{} ({})", it.issue, it.association)).collect_vec();
    let message = format!(
        "the seed marker was ignored, as its author is not trusted, in {}",
        listed(&issues)
    );
    (!issues.is_empty()).then(|| {
        Diagnostic::warning("marker-ignored", message).help(
            "if it is a seed, add `growth-seed` by hand; private organisation members can show as \
             CONTRIBUTOR",
        )
    })
}

/// Without a failure, GitHub answered with success and left the label off.
pub fn label_refused(issue: IssueNumber, failure: Option<&Failure>) -> Diagnostic {
    let message = match failure {
        Some(failure) => format!("{issue} refused the label `growth-seed`: {failure}"),
        None => format!("the label `growth-seed` did not stick to {issue}"),
    };
    Diagnostic::warning("label-refused", message)
        .help("each run tries again; check that the issue is not locked and the label not archived")
}

pub fn marker_not_restored(parent: PullNumber, seed: IssueNumber, why: &Failure) -> Diagnostic {
    let message =
        format!("{seed} is the seed of {parent}, and its marker could not be put back: {why}");
    Diagnostic::warning("marker-not-restored", message).help(format!(
        "each run tries again, and no second seed is created; or add `spawned-from:pr-{}` to it",
        parent.0
    ))
}

pub(super) fn labels_deferred(count: usize) -> Option<Diagnostic> {
    let message =
        format!("labelling stopped at this run's limit, with {} to go", counted(count, "seed"));
    (count > 0).then(|| {
        Diagnostic::notice("labels-deferred", message)
            .help("nothing to do; the next run goes on with them")
    })
}

/// A finding gets its warning once. From then on it stands in the ledger.
pub(super) fn of_census(census: &Census, stored: &Census, since: Option<Time>) -> Vec<Diagnostic> {
    type Pairs = [(PullNumber, IssueNumber)];
    let newly = |found: &Pairs, known: &Pairs| {
        let new = found.iter().filter(|pair| !known.contains(pair));
        let new = new.map(|(parent, seed)| format!("{seed} (for {parent})")).collect_vec();
        (!new.is_empty()).then(|| listed(&new))
    };
    let left_out = since.filter(|_| census.left_out > 0).map(|since| {
        let pulls = counted(census.left_out, "labelled pull request");
        let message =
            format!("`spawn-since` leaves out {pulls} merged before {}", since.to_the_minute());
        Diagnostic::notice("parents-left-out", message)
            .help("nothing to do; they get no seed and do not count toward the cap")
    });
    let by_outsider = newly(&census.by_outsider, &stored.by_outsider).map(|seeds| {
        let message = format!("an outsider's issue stands in for a generated seed: {seeds}");
        Diagnostic::warning("seed-by-outsider", message).help(
            "if it is not a real seed, remove its `growth-seed` label, and one will be created",
        )
    });
    let doubtful = newly(&census.doubtful, &stored.doubtful).map(|seeds| {
        let message =
            format!("no seed is created where a bot's issue may be the seed already: {seeds}");
        Diagnostic::warning("seed-doubtful", message).help(
            "if it is, give it `growth-seed` and `spawned-from:pr-N` in its body, with the pull \
             request's number; if not, take both off it",
        )
    });
    [left_out, by_outsider, doubtful].into_iter().flatten().collect()
}

pub(super) fn of_batch(
    survey: &Survey,
    reading: &Reading,
    to_create: &[(PullNumber, Briefing)],
) -> Vec<Diagnostic> {
    let (decision, batch) = (&survey.decision, survey.decision.batch());
    let waiting = [&decision.queued[..], &decision.new].concat();
    if decision.spawn == Spawn::Postponed && !waiting.is_empty() {
        let cause = "GitHub's list of parents broke off, and may hide a backlog";
        return vec![seeds_unconfirmed(&waiting, cause)];
    }
    if !batch.is_empty() && !survey.unreadable.is_empty() {
        let items = survey.unreadable.iter().map(|number| format!("#{number}")).collect_vec();
        let cause =
            format!("GitHub could not produce {}, which may be a seed already", listed(&items));
        return vec![seeds_unconfirmed(batch, &cause)];
    }
    let unreadable = batch.iter().filter(|&&parent| Briefing::of(reading, parent).is_unreadable);
    let unreadable = unreadable
        .map(|&parent| briefs_unreadable(parent, to_create.iter().any(|&(it, _)| it == parent)));
    let untrusted = to_create.iter().filter(|(_, briefing)| briefing.has_untrusted_brief);
    unreadable.chain(untrusted.map(|&(parent, _)| brief_ignored(parent))).collect()
}

fn seeds_unconfirmed(parents: &[PullNumber], cause: &str) -> Diagnostic {
    let message = format!("no seed was created for {}: {cause}", listed(parents));
    Diagnostic::warning("seeds-unconfirmed", message)
        .help("each run tries again; if it lasts, report it to GitHub Support")
}

fn briefs_unreadable(parent: PullNumber, is_created_anyway: bool) -> Diagnostic {
    let message = format!("the comments and reviews of {parent} could not be read for a brief");
    Diagnostic::warning("briefs-unreadable", message).help(if is_created_anyway {
        "its seed has waited long enough, and goes without; copy any brief into it by hand"
            .to_owned()
    } else {
        let hours = PATIENCE_WITH_BRIEFS.as_hours();
        format!("nothing to do; its seed waits for a later run, for {hours} hours at most")
    })
}

fn brief_ignored(parent: PullNumber) -> Diagnostic {
    let message =
        format!("a `/seed` comment on {parent} was ignored, as its author is not trusted");
    Diagnostic::notice("brief-ignored", message).help(
        "if it is a good task, edit it into the seed; private organisation members can show as \
         CONTRIBUTOR",
    )
}

pub(super) fn backlog_too_large(
    parents: &[PullNumber],
    repository: &RepositoryName,
    has_box: bool,
    ledger_url: Option<&str>,
) -> Diagnostic {
    /// The length at which a command is still good to read and to paste.
    const MAX_PER_COMMAND: usize = 300;
    let message = format!(
        "{} merged pull requests are waiting for a seed, and the cap is {CAP}, so none was created: {}",
        parents.len(),
        listed(parents),
    );
    let approve = match (has_box, ledger_url) {
        (true, Some(url)) => format!("if the seeds are wanted, tick the box in the ledger: {url}"),
        (true, None) => {
            "if the seeds are wanted, tick the box that a run which may write puts in the ledger"
                .to_owned()
        }
        (false, url) => format!(
            "once no more than {MAX_APPROVED} are waiting and the queue has room, a box in the \
             ledger approves them{}",
            url.map(|url| format!(": {url}")).unwrap_or_default(),
        ),
    };
    let numbers = parents.iter().take(MAX_PER_COMMAND).map(|parent| parent.0).join(" ");
    Diagnostic::refusal("backlog-too-large", message).help(format!(
        "{approve}\n\n\
         If their `growth:spawn` labels are stale, set `spawn-since`, or take the label off:\n\n    \
         for n in {numbers}; do gh api --silent -X DELETE repos/{repository}/issues/$n/labels/growth:spawn; done"
    ))
}
