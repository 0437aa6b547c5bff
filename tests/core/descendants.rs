//! One seed for each parent, behind the gate and under the cap.

use ace_growth::fixture::{Item, Repo, User};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Activity, Association};
use ace_growth::seeds::ParentStatus;
use insta::assert_snapshot;

use crate::story::*;

#[test]
fn a_dropped_merge_is_recovered_by_the_next_run() {
    let repo = repo_with_seed();
    let seed = repo.item(3).unwrap();
    assert_eq!(seed.title, "[Growth Seed] Reproduce or extend PR #2");
    assert_eq!(seed.label_names().collect::<Vec<_>>(), ["growth-seed", "help wanted"]);
    assert_snapshot!(seed.text());
}

#[test]
fn seeds_follow_merge_time_and_then_number() {
    let mut repo = settled_repo();
    repo.open_many(4, &Item::pull().labelled("growth:spawn"));
    repo.merge(5);
    repo.wait(MINUTE);
    for pull in [4, 2, 3] {
        repo.merge(pull);
    }

    repo.tick();

    assert_eq!([5, 2, 3, 4].map(|parent| repo.seeds_of(parent)), [[6], [7], [8], [9]]);
}

#[test]
fn only_a_merged_and_labelled_pull_request_is_a_parent() {
    let mut repo = settled_repo();
    repo.open_many(2, &Item::pull().labelled("growth:spawn"));
    repo.close(3);
    let unlabelled = repo.open(Item::pull().titled("growth:spawn"));
    repo.merge(unlabelled);

    assert_eq!(repo.tick().parents, []);
}

#[test]
fn a_shut_gate_creates_nothing_and_is_no_failure() {
    for (protected, opt_in, expected) in [
        (false, "true", vec![]),
        (true, "", vec![]),
        (true, "false", vec![]),
        (true, "True", vec!["opt-in-ignored"]),
    ] {
        let mut repo = settled_repo();
        repo.settings.protected = protected;
        (0..6).for_each(|_| _ = repo.merge_parent());

        let report = repo.tick_with(&[(Input::ActuationEnabled, opt_in)]);

        assert_eq!((codes(&report), report.backlog().len()), (expected, 6));
        assert_eq!((repo.reads(), repo.labelled("growth-seed").len()), (2, 0));
    }
}

#[test]
fn five_outstanding_get_no_seed_but_the_rest_of_the_run_goes_on() {
    let mut repo = settled_repo();
    (0..5).for_each(|_| _ = repo.merge_parent());
    repo.open(trusted_seed());

    let report = repo.tick();

    assert_eq!(writes(&report), ["label #7 `growth-seed`", "update the ledger #1"]);
    assert_snapshot!(report.diagnostics[0]);
}

#[test]
fn a_parent_is_served_only_by_the_label_and_its_own_marker() {
    let mut repo = settled_repo();
    let [two, three, four] = [(); 3].map(|()| repo.merge_parent());
    repo.open(Item::issue("spawned-from:pr-2").by(Association::Owner));
    repo.open(
        Item::issue("spawned-from:pr-33, see #3").by(Association::Owner).labelled("growth-seed"),
    );
    repo.open(Item::issue("<!-- ACE_SEED cohort=automatic --> spawned-from:pr-3"));
    repo.open(Item::issue("<!-- ACE_SEED --> spawned-from:pr-4").by(Association::Owner));

    repo.tick();

    assert_eq!([two, three, four].map(|parent| repo.seeds_of(parent).len()), [1, 1, 0]);
}

#[test]
fn an_outsiders_seed_serves_with_a_warning_unless_there_is_another() {
    let mut repo = settled_repo();
    (0..3).for_each(|_| _ = repo.merge_parent());
    repo.open(Item::issue("spawned-from:pr-2 spawned-from:pr-3").labelled("growth-seed"));
    repo.open(Item::issue("spawned-from:pr-3").labelled("growth-seed").by(Association::Member));
    let mut by_app = Item::issue("spawned-from:pr-4").labelled("growth-seed");
    by_app.user = Some(User::new("old-token[bot]"));
    repo.open(by_app);

    let report = repo.tick();

    assert_eq!(report.backlog(), []);
    assert_snapshot!(report.diagnostics[0].message, @"an outsider's issue stands in for a generated seed: #5 (for #2)");
    repo.edit(5, |seed| seed.remove_label("growth-seed"));
    repo.tick_after(HOUR);
    assert_eq!(repo.seeds_of(2).len(), 1);
}

#[test]
fn spawn_since_leaves_out_what_was_merged_before_it() {
    let mut repo = settled_repo();
    repo.now = (NOON + DAY).midnight() - SECOND;
    let before = repo.merge_parent();
    repo.wait(SECOND);
    let at_midnight = repo.merge_parent();

    let report = repo.tick_with(&[(Input::SpawnSince, "2027-01-03")]);

    assert_eq!([before, at_midnight].map(|parent| repo.seeds_of(parent).len()), [0, 1]);
    assert_snapshot!(report.diagnostics[0].message, @"`spawn-since` leaves out 1 labelled pull request merged before 2027-01-03 00:00 UTC");
}

#[test]
fn a_closed_seed_stays_closed_and_a_deleted_one_is_made_again() {
    let mut repo = repo_with_seed();
    repo.close(3);
    repo.tick_after(HOUR);
    assert_eq!(repo.seeds_of(2), [3]);

    repo.delete(3);
    repo.tick_after(HOUR);
    assert_eq!(repo.seeds_of(2), [4]);
}

#[test]
fn a_dry_run_plans_the_same_and_writes_nothing() {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.open(trusted_seed());

    let dry = repo.tick_with(&[(Input::DryRun, " TRUE ")]);

    assert!(!repo.has_written());
    assert_eq!([writes(&dry), vec!["update the ledger #1"]].concat(), writes(&repo.tick()));
}

#[test]
fn a_paused_action_only_warns_of_a_refusal_and_a_preview_keeps_it() {
    let mut repo = settled_repo();
    (0..5).for_each(|_| _ = repo.merge_parent());
    let mut job = repo.job(Activity::None, &[(Input::DryRun, "true")]);

    let paused = repo.perform(&job);
    job.is_preview = true;

    assert_eq!((codes(&paused), paused.has_failed()), (vec!["backlog-too-large"], false));
    assert!(repo.perform(&job).has_failed());
}

#[test]
fn a_run_records_its_seeds_so_that_the_next_has_nothing_to_read_or_write() {
    let mut repo = repo_with_seed();
    assert!(repo.ledger().text().contains("**Available** (1)\n\n- #3\n\n## Is it"));

    repo.tick_after(MINUTE);

    assert_eq!(repo.requests.len(), 1);
}

#[test]
fn each_parent_is_reported_with_where_it_stands() {
    use ParentStatus::{Due, Refused, Served, Spawned, Withheld};
    let statuses = |repo: &Repo, inputs: &[(Input, &str)]| {
        let report = repo.clone().tick_with(inputs);
        report.parents.iter().map(|parent| parent.status).take(2).collect::<Vec<_>>()
    };
    let mut repo = repo_with_seed();
    repo.merge_parent();

    assert_eq!(statuses(&repo, &[]), [Served, Spawned]);
    assert_eq!(statuses(&repo, &[(Input::DryRun, "true")]), [Served, Due]);
    assert_eq!(statuses(&repo, &[(Input::ActuationEnabled, "")]), [Served, Withheld]);
    (0..4).for_each(|_| _ = repo.merge_parent());
    assert_eq!(statuses(&repo, &[]), [Served, Refused]);
}
