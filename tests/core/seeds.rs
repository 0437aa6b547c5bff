//! Trusted seeds get their label.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;
use ace_growth::model::Association;
use ace_growth::report::WriteStatus;
use insta::assert_snapshot;

use crate::story::*;

#[test]
fn only_a_trusted_authors_marker_earns_the_label() {
    use Association::{Collaborator, Contributor, Member, None, Owner};
    let mut repo = settled_repo();
    for association in [Owner, Member, Collaborator, Contributor, None] {
        repo.open(Item::issue(MARKER).by(association));
    }
    repo.close(3);
    repo.open(Item::issue("No marker").by(Owner));
    repo.open(Item::issue(MARKER).labelled("growth-seed"));
    repo.open(ours(Item::issue(MARKER)));
    repo.open(Item::issue("<!-- ACE_SEED cohort=automatic --> spawned-from:pr-1"));
    let pull = repo.open(Item::pull().by(Owner));
    repo.edit(pull, |pull| pull.body = Some(MARKER.into()));

    let report = repo.tick_with(&[(Input::ActuationEnabled, "false")]);

    assert_eq!(repo.labelled("growth-seed"), [2, 3, 4, 8]);
    assert_snapshot!(report.diagnostics[0].message, @"the seed marker was ignored, as its author is not trusted, in #5 (CONTRIBUTOR), #6 (NONE), #9 (NONE), #10 (NONE)");
    assert_eq!(repo.state()["review_load_components"]["open_growth_seeds"], 3);
}

#[test]
fn a_run_labels_fifty_and_queues_the_rest() {
    let mut repo = settled_repo();
    repo.open_many(120, &trusted_seed());

    assert_eq!(codes(&repo.tick()), ["credit-vanishing", "labels-deferred"]);
    assert_eq!(repo.labelled("growth-seed").len(), 50);
    repo.tick_after(HOUR);
    assert_eq!(repo.labelled("growth-seed").len(), 100);
    repo.tick_after(HOUR);
    assert_eq!(repo.labelled("growth-seed").len(), 120);
}

#[test]
fn seeds_that_overflow_the_queue_are_found_by_a_sweep() {
    let mut repo = settled_repo();
    repo.open_many(320, &trusted_seed());
    repo.wait(HOUR);

    for _ in 0..7 {
        repo.tick_after(HOUR);
    }

    assert_eq!(repo.labelled("growth-seed").len(), 320);
}

#[test]
fn issues_that_always_refuse_starve_nobody() {
    let mut repo = settled_repo();
    repo.faults.refusing = repo.open_many(60, &trusted_seed()).into_iter().collect();
    let willing = repo.open(trusted_seed());
    let parent = repo.merge_parent();

    let report = repo.tick();
    assert!(!report.has_failed());
    assert_eq!(repo.seeds_of(parent).len(), 1);
    assert_eq!(repo.state()["review_load_components"]["open_growth_seeds"], 1, "the new one");

    repo.tick_after(HOUR);
    assert!(repo.labelled("growth-seed").contains(&willing));
}

#[test]
fn a_refused_label_is_tried_again_after_the_watermark_has_passed_it() {
    let mut repo = settled_repo();
    let seed = repo.open(trusted_seed());
    repo.faults.refusing.insert(seed);
    repo.wait(HOUR);
    repo.open_many(30, &Item::issue(""));
    assert_eq!(codes(&repo.tick_after(HOUR)), ["label-refused"]);

    repo.faults.refusing.clear();
    repo.tick_after(HOUR);

    assert_eq!(repo.labelled("growth-seed"), [seed]);
}

#[test]
fn an_issue_deleted_after_the_read_is_skipped() {
    let mut repo = settled_repo();
    let seed = repo.open(trusted_seed());
    repo.requests.clear();

    let report = repo.run_meddling(|repo| {
        if repo.reads() > 0 {
            repo.delete(seed);
        }
    });

    assert_eq!(report.writes[0].status, WriteStatus::Skipped);
    assert!(!report.has_failed());
}

#[test]
fn labels_in_another_case_are_used_as_they_are() {
    let mut repo = new_repo();
    repo.settings.labels = ["Growth-Seed", "ACE:ledger"].map(String::from).to_vec();
    repo.open(trusted_seed());

    let report = repo.tick();

    assert_eq!(
        writes(&report),
        ["create the label `growth:spawn`", "label #1 `growth-seed`", "create the ledger"]
    );
    let labels: Vec<_> = repo.items().flat_map(Item::label_names).collect();
    assert_eq!(labels, ["Growth-Seed", "ACE:ledger"]);
}

#[test]
fn an_ignored_marker_warns_once_and_stands_in_the_ledger_while_its_issue_is_open() {
    let mut repo = settled_repo();
    let [closed, deleted] = [(); 2].map(|()| repo.open(Item::issue(MARKER)));
    let is_listed = |repo: &Repo, issue| {
        repo.ledger().text().contains(&format!("- #{issue} has a seed marker"))
    };

    assert_eq!(codes(&repo.tick()), ["marker-ignored"]);
    assert_eq!(codes(&repo.tick_after(DAY)), [""; 0]);
    assert!(is_listed(&repo, closed) && is_listed(&repo, deleted));

    repo.close(closed);
    repo.delete(deleted);
    assert_eq!(codes(&repo.tick_after(DAY)), [""; 0]);
    assert!(!is_listed(&repo, closed) && !is_listed(&repo, deleted));
}

#[test]
fn more_ignored_markers_than_the_ledger_remembers_do_not_warn_again() {
    let mut repo = settled_repo();
    repo.open_many(80, &Item::issue(MARKER));
    assert_eq!(codes(&repo.tick()), ["marker-ignored"]);
    assert_eq!(codes(&repo.tick_after(DAY)), [""; 0]);

    repo.open(Item::issue(MARKER));
    assert!(repo.tick().diagnostics[0].message.ends_with("in #82 (NONE)"));
}
