//! One seed for each parent, behind the gate and under the cap.

use ace_growth::diagnostic::Severity;
use ace_growth::fixture::{Item, Repo, User};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Association, PullNumber};
use insta::assert_snapshot;

use crate::story::*;

/// Parent #2 and its generated seed #3.
fn repo_with_seed() -> Repo {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.tick();
    repo
}

fn rewrite(repo: &mut Repo, issue: u32, title: &str, body: &str) {
    repo.edit(issue, |issue| (issue.title, issue.body) = (title.into(), Some(body.into())));
}

#[track_caller]
fn assert_no_second_seed(repo: &mut Repo, message: &str) {
    let report = repo.tick_after(HOUR);
    assert_eq!(codes(&report), ["seed-damaged"]);
    assert_eq!(report.diagnostics[0].message, format!("{message}; no second seed is created"));
    assert!(report.has_failed());
    assert_eq!(report.backlog(), [PullNumber(2)]);
}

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
        assert_eq!((repo.reads(), repo.labelled("growth-seed").len()), (1, 0));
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
fn a_seed_that_lost_its_label_is_a_failure_until_it_is_closed() {
    let mut repo = repo_with_seed();
    repo.edit(3, |seed| seed.remove_label("growth-seed"));
    assert_no_second_seed(&mut repo, "#3 was created for #2 and lacks the label `growth-seed`");

    repo.close(3);
    assert_eq!(repo.tick().diagnostics[0].severity, Severity::Warning);
    assert_eq!(repo.seeds_of(2), [3]);
}

#[test]
fn a_seed_that_lost_its_marker_is_known_by_its_mention() {
    let mut repo = repo_with_seed();
    rewrite(&mut repo, 3, "Try this", "In my own words.");
    assert_no_second_seed(
        &mut repo,
        "#3 was created for #2 and lacks the marker `spawned-from:pr-2`",
    );
}

#[test]
fn a_seed_that_never_mentioned_its_parent_is_known_by_its_title() {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.open(ours(Item::issue("Rewritten.").titled("Extend PR #2").labelled("growth-seed")));
    assert_no_second_seed(
        &mut repo,
        "#3 was created for #2 and lacks the marker `spawned-from:pr-2`",
    );
}

#[test]
fn a_seed_that_lost_everything_is_known_by_the_ledger() {
    let mut repo = settled_repo();
    repo.viewer = "old-token[bot]".into();
    repo.merge_parent();
    repo.tick();
    repo.tick_after(HOUR);
    repo.viewer = "new-token[bot]".into();
    rewrite(&mut repo, 3, "Try this", "In my own words.");
    repo.edit(3, |seed| seed.remove_label("growth-seed"));

    let lacks = "the label `growth-seed` and the marker `spawned-from:pr-2`";
    assert_no_second_seed(&mut repo, &format!("#3 was created for #2 and lacks {lacks}"));
    assert_no_second_seed(&mut repo, &format!("#3 was created for #2 and lacks {lacks}"));
}

#[test]
fn a_mention_alone_does_not_make_an_issue_a_parents_seed() {
    let mut repo = repo_with_seed();
    repo.tick_after(HOUR);
    let parent = repo.merge_parent();
    rewrite(&mut repo, 3, "Try this", "Rewritten, and see #4.");
    repo.open(ours(Item::issue("Another workflow's report on #4")));
    repo.open(ours(Item::issue("For spawned-from:pr-9, unlike #4").labelled("growth-seed")));
    let mut by_app = Item::issue("Another App's seed about #4").labelled("growth-seed");
    by_app.user = Some(User::new("other[bot]"));
    repo.open(by_app);

    assert_eq!(repo.tick().backlog(), [PullNumber(2)]);
    assert_eq!(repo.seeds_of(parent).len(), 1);
}

#[test]
fn under_a_personal_token_the_owners_own_seed_is_not_a_damaged_one() {
    for (body, association, seeds) in [
        (format!("See #2. {MARKER}"), Association::Owner, 1),
        (format!("See #2. {MARKER}"), Association::None, 0),
        ("See #2.".to_owned(), Association::Owner, 0),
    ] {
        let mut repo = settled_repo();
        repo.viewer = "maintainer".into();
        repo.merge_parent();
        let mut seed = Item::issue(&body).by(association).labelled("growth-seed");
        seed.user = Some(User::new("maintainer"));
        repo.open(seed);

        repo.tick();

        assert_eq!(repo.seeds_of(2).len(), seeds, "{body} by {association}");
    }
}

#[test]
fn damaged_seeds_count_toward_the_cap() {
    let mut repo = repo_with_seed();
    repo.edit(3, |seed| seed.remove_label("growth-seed"));
    (0..4).for_each(|_| _ = repo.merge_parent());

    assert_eq!(codes(&repo.tick()), ["seed-damaged", "backlog-too-large"]);
}

#[test]
fn a_dry_run_plans_the_same_and_writes_nothing() {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.open(trusted_seed());

    let dry = repo.tick_with(&[(Input::DryRun, " TRUE ")]);

    assert!(!repo.has_written());
    assert_eq!(writes(&dry), writes(&repo.tick()));
}
