//! No passing fault loses an event, and no one item stops a run.

use ace_growth::fixture::{Item, User};
use ace_growth::model::Activity;

use crate::story::*;

#[test]
fn pages_grow_back_after_an_outage() {
    let mut repo = settled_repo();
    repo.open_many(500, &Item::issue(""));
    repo.faults.outage = 5;

    repo.tick();

    assert_eq!(repo.count("issues:opened"), 500);
    assert!(repo.reads() <= 14, "{} reads", repo.reads());
}

#[test]
fn a_backlog_that_no_run_can_scan_is_counted_exactly_while_its_items_keep_changing() {
    let mut repo = settled_repo();
    let issues = repo.open_many(1500, &Item::issue(""));
    repo.open_many(700, &Item::pull());
    issues.iter().step_by(2).for_each(|&issue| repo.close(issue));

    for &issue in &issues[..12] {
        repo.edit(issue * 100, |_| ());
        repo.faults.points_left = Some(275);
        repo.tick_after(HOUR);
        assert!(repo.faults.points_left >= Some(249));
    }

    let counts =
        ["issues:opened", "issues:closed", "pull_request:opened"].map(|key| repo.count(key));
    assert_eq!(counts, [1500, 750, 700]);
    assert_eq!(repo.state()["recovery"]["read"]["catch_up"], serde_json::Value::Null);
}

#[test]
fn a_broken_timeline_hides_only_who_closed_that_item() {
    let mut repo = settled_repo();
    let [broken, sound] = [(); 2].map(|()| repo.open(Item::pull()));
    for pull in [broken, sound] {
        repo.close(pull);
        repo.edit(pull, |pull| pull.closed_by = Some(User::new("stale[bot]")));
    }
    let parent = repo.merge_parent();
    repo.faults.broken_timelines = [broken, parent].into();

    assert_eq!(codes(&repo.tick()), [""; 0]);

    assert_eq!((repo.count("pull_request:closed"), repo.seeds_of(parent).len()), (1, 1));
}

#[test]
fn an_item_that_fails_every_request_is_skipped_and_reported() {
    let mut repo = settled_repo();
    let due = repo.long_ago(|repo| {
        repo.open_many(150, &Item::issue(""));
        let due = repo.open(trusted_seed());
        repo.open_many(150, &Item::issue(""));
        due
    });
    repo.faults.poisoned.insert(due - 1);

    let report = repo.run_on(Activity::Dispatch);

    assert_eq!(codes(&report), ["item-unreadable"]);
    assert!(report.diagnostics[0].message.contains("#151"));
    assert_eq!(repo.labelled("growth-seed"), [due]);
}

#[test]
fn open_pull_requests_leave_a_quarter_of_the_budget_alone() {
    let mut repo = settled_repo();
    repo.long_ago(|repo| repo.open_many(3000, &Item::pull()));
    repo.faults.points_left = Some(270);

    assert_eq!(codes(&repo.tick()), ["load-estimated", "credit-vanishing"]);

    assert_eq!(repo.faults.points_left, Some(250));
    assert_eq!(repo.state()["review_load_components"]["ready_pull_requests"], 3000);
}

#[test]
fn a_gap_in_the_numbers_hides_neither_the_ledger_nor_an_unrecorded_seed() {
    let mut repo = new_repo();
    repo.long_ago(Story::merge_parent);
    repo.skip_numbers(300);
    repo.faults.list_lag = MINUTE * 10;
    repo.tick();
    repo.edit_state(|state| state["recovery"] = ().into());

    repo.tick_after(SECOND * 20);

    assert_eq!((repo.labelled("ace:ledger"), repo.seeds_of(1)), (vec![302], vec![303]));
}

#[test]
fn a_slow_github_leaves_the_run_time_to_store_its_progress() {
    let mut repo = settled_repo();
    repo.long_ago(|repo| repo.open_many(6000, &Item::issue("")));
    (repo.latency, repo.now) = (SECOND * 8, NOON + DAY);

    assert_eq!(codes(&repo.tick()), ["sweep-unfinished"]);
    assert!((MINUTE * 5..MINUTE * 6).contains(&(repo.now - NOON - DAY)));
    assert_eq!(codes(&repo.tick()), [""; 0]);
}
