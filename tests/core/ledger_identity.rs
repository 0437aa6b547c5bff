//! Which issue is the ledger.

use ace_growth::fixture::{Item, Repo};
use ace_growth::model::Association;
use insta::assert_snapshot;
use serde_json::json;

use crate::story::*;

fn unlabelled_ledger() -> Item {
    let body = inline_repo(&json!({ "total_events": 7 })).ledger().text().to_owned();
    Item::issue(&body).titled(LEDGER_TITLE)
}

#[track_caller]
fn refusal(repo: &mut Repo) -> String {
    repo.open(trusted_seed());
    let report = repo.tick();
    assert!(report.has_failed() && !repo.has_written());
    report.diagnostics[0].message.clone()
}

#[test]
fn two_open_ledgers_are_a_fault_that_names_them() {
    let mut repo = settled_repo();
    repo.open(unlabelled_ledger().labelled("ace:ledger"));
    assert_snapshot!(refusal(&mut repo), @"several open issues are labelled `ace:ledger`: #1, #2");
}

#[test]
fn the_most_recently_closed_ledger_is_reopened_before_any_is_adopted() {
    let mut repo = new_repo();
    repo.open_many(3, &unlabelled_ledger().labelled("ace:ledger"));
    repo.open(unlabelled_ledger().by(Association::Owner));
    repo.open(Item::issue(""));
    for issue in [1, 3, 2, 5] {
        repo.close(issue);
        repo.wait(MINUTE);
    }

    assert_eq!(writes(&repo.tick()), ["reopen the ledger #2"]);
    assert_eq!(repo.ledger().number, 2);
    assert_eq!(repo.state()["review_load_components"]["other_open_issues"], 1);
}

#[test]
fn closing_it_and_removing_the_label_starts_afresh() {
    let mut repo = settled_repo();
    repo.close(1);
    repo.edit(1, |ledger| ledger.remove_label("ace:ledger"));

    assert_eq!(writes(&repo.tick()), ["create the ledger"]);
    assert_eq!(repo.ledger().title, LEDGER_TITLE);
}

#[test]
fn a_trusted_or_own_issue_with_the_title_and_a_state_is_adopted() {
    for candidate in [unlabelled_ledger().by(Association::Member), ours(unlabelled_ledger())] {
        let mut repo = new_repo();
        repo.long_ago(|repo| {
            repo.open(unlabelled_ledger());
            repo.open(unlabelled_ledger().by(Association::Owner).titled("A bug in the ledger"));
            repo.open(Item::issue("No state").titled(LEDGER_TITLE).by(Association::Owner));
            repo.open(candidate);
        });

        assert_eq!(writes(&repo.tick()), ["adopt #4 as the ledger", "update the ledger #4"]);
        assert_eq!(repo.state()["total_events"], 7);
        assert_eq!(repo.state()["review_load_components"]["other_open_issues"], 3);
    }
}

#[test]
fn two_that_could_be_adopted_are_a_fault() {
    let mut repo = new_repo();
    repo.open_many(2, &unlabelled_ledger().by(Association::Owner));
    assert_snapshot!(refusal(&mut repo), @"several open issues could be adopted as the ledger: #1, #2");
}

#[test]
fn a_deleted_ledger_is_replaced_and_no_seed_is_made_twice() {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.tick();
    repo.delete(1);

    assert_eq!(writes(&repo.tick_after(HOUR)), ["create the ledger"]);
}

#[test]
fn a_repository_that_cannot_hold_a_ledger_is_refused() {
    let (mut archived, mut without_issues) = (new_repo(), new_repo());
    archived.settings.archived = true;
    without_issues.settings.has_issues = false;

    assert!(refusal(&mut archived).contains("archived"));
    assert!(refusal(&mut without_issues).contains("issues are disabled"));
}
