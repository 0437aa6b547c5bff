//! The watermark and the sweep.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Activity, Association, Milestone};
use serde_json::{Value, json};

use crate::story::*;

/// A settled repository whose old issue #2 becomes a trusted seed without a trace.
fn repo_with_quiet_change(later_issues: usize) -> Repo {
    let mut repo = settled_repo();
    repo.long_ago(|repo| {
        repo.open(Item::issue(MARKER));
        repo.open_many(later_issues, &Item::issue(""));
    });
    repo.tick();
    repo.edit_quietly(2, |issue| issue.author_association = Association::Collaborator);
    repo
}

fn is_repaired(repo: &Repo) -> bool {
    repo.labelled("growth-seed") == [2]
}

fn bookmark(repo: &Repo) -> Value {
    repo.state()["recovery"]["read"].clone()
}

#[test]
fn an_ordinary_run_is_one_read_and_one_write() {
    let mut repo = repo_with_quiet_change(1000);
    repo.wait(HOUR);
    let issue = repo.open(Item::issue(""));

    repo.run_on(repo.event(Milestone::IssueOpened, issue));

    assert_eq!((repo.reads(), repo.requests.len()), (1, 2));
    assert_eq!(bookmark(&repo)["watermark"], json!(repo.now));
}

#[test]
fn a_change_that_moves_no_timestamp_waits_for_the_daily_sweep() {
    let mut repo = repo_with_quiet_change(50);
    repo.now = NOON + DAY - SECOND;
    repo.tick();
    assert!(!is_repaired(&repo));

    repo.tick_after(SECOND);
    assert!(is_repaired(&repo));
    repo.tick_after(HOUR);
    assert_eq!(repo.reads(), 1);
}

#[test]
fn a_sweep_can_be_asked_for() {
    let mut repo = repo_with_quiet_change(50);
    let mut dispatched = repo.clone();

    repo.tick_with(&[(Input::FullScan, "true")]);
    dispatched.run_on(Activity::Dispatch);

    assert!(is_repaired(&repo) && is_repaired(&dispatched));
    repo.wait(HOUR);
    repo.tick_with(&[(Input::FullScan, "true")]);
    assert!(!repo.has_written());
}

#[test]
fn a_missing_label_starts_a_sweep() {
    let mut repo = repo_with_quiet_change(50);
    repo.settings.labels.retain(|label| label != "growth-seed");

    repo.tick();

    assert!(is_repaired(&repo));
    assert_eq!(bookmark(&repo)["sweep_owed"], false);
}

#[test]
fn a_damaged_recovery_key_causes_a_sweep_and_no_failure() {
    let (future, too_many) = (json!(NOON + DAY), json!(["9"; 201].join(" ")));
    for (path, damage) in [
        ("", json!("nonsense")),
        ("/version", json!(3)),
        ("/read/watermark", future.clone()),
        ("/read/swept_at", future.clone()),
        ("/read/sweep", json!({ "started_at": future, "cursor": "0/40" })),
        ("/read/sweep", json!({ "started_at": NOON, "cursor": "not GitHub's" })),
        ("/counted/floor", future),
        ("/counted/events", json!("io:2@soon")),
        ("/unlabelled", too_many),
        ("/history", json!("2027-01-02:NaN:1")),
    ] {
        let mut repo = repo_with_quiet_change(50);
        repo.edit_state(|state| *state["recovery"].pointer_mut(path).unwrap() = damage);

        assert_eq!(codes(&repo.tick()), [""; 0], "{path}");
        assert!(is_repaired(&repo), "{path}");
    }
}

#[test]
fn a_stored_cursor_that_leads_nowhere_costs_one_more_sweep() {
    let mut repo = repo_with_quiet_change(50);
    let sweep = json!({ "started_at": NOON, "cursor": "0/9999" });
    repo.edit_state(|state| state["recovery"]["read"]["sweep"] = sweep);

    assert_eq!(codes(&repo.tick()), ["sweep-unfinished"]);
    repo.tick_after(HOUR);

    assert!(is_repaired(&repo));
}

#[test]
fn a_long_sweep_is_resumed_and_never_restarted() {
    let mut repo = repo_with_quiet_change(10_500);
    let last = 10_400;
    repo.edit_quietly(last, |issue| {
        issue.body = Some(MARKER.into());
        issue.author_association = Association::Owner;
    });
    let started_at = NOON + DAY;
    repo.now = started_at;

    assert_eq!(codes(&repo.tick()), ["sweep-unfinished"]);
    assert_eq!(repo.labelled("growth-seed"), [2]);

    repo.wait(HOUR);
    assert_eq!(codes(&repo.run_on(Activity::Dispatch)), [""; 0]);
    assert_eq!((repo.reads(), repo.labelled("growth-seed")), (8, vec![2, last]));
    assert_eq!(
        (&bookmark(&repo)["swept_at"], &bookmark(&repo)["sweep"]),
        (&json!(started_at), &Value::Null)
    );
}

#[test]
fn a_debt_is_paid_only_by_a_sweep_that_starts_after_it() {
    let mut repo = repo_with_quiet_change(3000);
    let mut sweep_for = |points, owed| {
        repo.faults.points_left = points;
        if owed {
            repo.edit_state(|state| state["recovery"]["read"]["sweep_owed"] = true.into());
        }
        repo.tick_after(MINUTE);
        (bookmark(&repo)["sweep"].is_object(), bookmark(&repo)["sweep_owed"] == true)
    };

    assert_eq!(sweep_for(Some(261), true), (true, false), "started by the debt");
    assert_eq!(sweep_for(Some(255), false), (true, false), "postponed");
    assert_eq!(sweep_for(Some(261), false), (true, false), "resumed");
    assert_eq!(sweep_for(Some(261), true), (true, true), "in debt again");
    assert_eq!(sweep_for(Some(255), false), (true, true), "postponed in debt");
    assert_eq!(sweep_for(None, false), (false, true), "finished in debt");
    assert_eq!(sweep_for(None, false), (false, false), "swept again");
}

#[test]
fn a_quarter_of_the_rate_budget_is_left_alone_and_nothing_is_lost_by_it() {
    let mut repo = repo_with_quiet_change(50);
    repo.open_many(30, &Item::issue(""));
    repo.wait(HOUR);
    repo.faults.points_left = Some(258);

    assert_eq!(codes(&repo.run_on(Activity::Dispatch)), ["scan-incomplete", "sweep-unfinished"]);
    assert!(repo.faults.points_left >= Some(250));

    repo.faults.points_left = None;
    repo.tick_after(HOUR);
    assert!(is_repaired(&repo));
    assert_eq!(repo.count("issues:opened"), 30);
}

#[test]
fn a_dry_run_reads_a_few_pages_unless_it_is_asked_for_more() {
    let mut repo = repo_with_quiet_change(1000);
    repo.wait(DAY * 2);

    assert_eq!(codes(&repo.tick_with(&[(Input::DryRun, "true")])), ["sweep-unfinished"]);
    assert_eq!(repo.reads(), 5);
    assert_eq!(
        codes(&repo.tick_with(&[(Input::DryRun, "true"), (Input::FullScan, "true")])),
        [""; 0]
    );
}

#[test]
fn the_scan_rereads_fifteen_minutes_before_the_watermark() {
    let mut repo = settled_repo();
    repo.open(trusted_seed());
    repo.open_many(30, &Item::issue(""));
    repo.faults.list_lag = MINUTE * 16;
    repo.wait(MINUTE * 15);
    repo.run_on(Activity::None);

    repo.tick_after(HOUR);

    assert!(is_repaired(&repo));
    assert_eq!(repo.count("issues:opened"), 31);
}

#[test]
fn an_empty_page_does_not_move_the_watermark() {
    let mut repo = settled_repo();
    repo.open(trusted_seed());
    repo.wait(HOUR);
    repo.faults.empty_pages = 100;

    repo.run_on(Activity::None);

    assert_eq!(bookmark(&repo)["watermark"], json!(NOON));
}

#[test]
fn a_quiet_repository_is_written_once_a_day() {
    let mut repo = settled_repo();
    let written = (0..72).filter(|_| !repo.tick_after(HOUR).writes.is_empty());
    assert_eq!(written.count(), 3);
}
