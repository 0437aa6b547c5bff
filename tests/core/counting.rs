//! Each event is counted once, whichever runs took place.

use ace_growth::fixture::{Item, Repo, User};
use ace_growth::model::{Activity, Commit, Duration, Milestone};
use serde_json::json;

use crate::story::*;

fn push(branch: &str, hash: &str) -> Activity {
    Activity::Push { git_ref: format!("refs/heads/{branch}"), commit: Commit::new(hash) }
}

fn push_to_main(repo: &mut Repo, hash: &str) -> Activity {
    hash.clone_into(&mut repo.settings.head);
    push("main", hash)
}

fn open_issue(repo: &mut Repo) -> Activity {
    let issue = repo.open(Item::issue(""));
    repo.event(Milestone::IssueOpened, issue)
}

#[test]
fn the_schedule_alone_counts_all_that_leaves_a_trace() {
    let mut repo = settled_repo();
    repo.open_many(2, &Item::issue(""));
    repo.open_many(3, &Item::pull());
    repo.close(2);
    repo.close(4);
    repo.merge(5);
    (repo.settings.stars, repo.settings.forks) = (3, 2);
    push_to_main(&mut repo, "a1");

    repo.tick_after(HOUR);
    repo.tick_after(HOUR);

    let counts = json!({
        "issues:opened": 2, "issues:closed": 1, "pull_request:opened": 3, "pull_request:closed": 1,
        "pull_request:merged": 1, "watch:star": 3, "fork:created": 2, "push:main": 1,
    });
    assert_eq!((&repo.state()["counts"], &repo.state()["total_events"]), (&counts, &json!(14)));
}

#[test]
fn a_late_trigger_or_a_rerun_counts_nothing_again() {
    let mut repo = settled_repo();
    repo.settings.stars = 1;
    let triggers = [open_issue(&mut repo), push_to_main(&mut repo, "a1"), Activity::Star];
    repo.run_on(Activity::Dispatch);

    for trigger in &triggers {
        repo.run_on(trigger.clone());
    }
    push_to_main(&mut repo, "b2");
    repo.tick_after(DAY * 29);
    for trigger in triggers.into_iter().chain([Activity::Dispatch, push("topic", "c3")]) {
        repo.rerun_on(trigger);
    }

    let counts = json!({ "issues:opened": 1, "push:main": 2, "watch:star": 1 });
    assert_eq!(repo.state()["counts"], counts);
}

#[test]
fn the_trigger_witnesses_a_close_that_was_undone() {
    let mut repo = settled_repo();
    let issue = repo.open(Item::issue(""));
    repo.close(issue);
    let first_close = repo.event(Milestone::IssueClosed, issue);
    repo.edit(issue, Item::reopen);
    repo.wait(MINUTE);
    repo.close(issue);

    repo.run_on(first_close);

    assert_eq!(repo.count("issues:closed"), 2);
}

#[test]
fn pushes_are_told_apart_by_commit_in_any_order() {
    let mut repo = settled_repo();
    let [first, second] = ["a1", "b2"].map(|hash| push_to_main(&mut repo, hash));

    for trigger in [second.clone(), first.clone(), second, first, push("topic", "c3")] {
        repo.run_on(trigger);
    }

    assert_eq!(repo.state()["counts"], json!({ "push:main": 2 }));
}

#[test]
fn a_star_after_an_unstar_is_no_rise() {
    let mut repo = settled_repo();
    for stars in [5, 3, 5, 6] {
        repo.settings.stars = stars;
        repo.run_on(Activity::Star);
    }
    assert_eq!(repo.count("watch:star"), 6);
}

#[test]
fn what_bots_and_ace_itself_do_earns_nothing() {
    for viewer in ["ace[bot]", "maintainer"] {
        let mut repo = new_repo();
        repo.viewer = viewer.into();
        repo.long_ago(|repo| (repo.open(Item::issue("")), repo.merge_parent()));
        repo.tick();
        repo.close(1);
        repo.edit(1, |issue| issue.closed_by = Some(User::new("stale[bot]")));
        let update = repo.open(by("dependabot[bot]", Item::pull()));
        repo.merge(update);
        repo.settings.head = repo.item(update).unwrap().merge_commit();

        for own_issue in [3, 4] {
            repo.run_on(repo.event(Milestone::IssueOpened, own_issue));
            repo.close(own_issue);
            repo.run_on(repo.event(Milestone::IssueClosed, own_issue));
        }
        repo.run_on(repo.event(Milestone::PullMerged, update));
        repo.committer = "release[bot]".into();
        push_to_main(&mut repo, "a1");
        repo.run_on(Activity::Dispatch);

        assert_eq!(repo.state()["counts"], json!({}), "{viewer}");
    }
}

#[test]
fn a_persons_pull_request_counts_when_a_bot_other_than_github_actions_merges_it() {
    for (merger, counted) in [("merge-queue[bot]", 1), ("github-actions[bot]", 0)] {
        let mut repo = settled_repo();
        let pull = repo.open(Item::pull());
        repo.merge(pull);
        repo.edit(pull, |pull| pull.closed_by = Some(User::new(merger)));
        repo.settings.head = repo.item(pull).unwrap().merge_commit();

        repo.tick();

        assert_eq!([repo.count("pull_request:merged"), repo.count("push:main")], [counted; 2]);
    }
}

#[test]
fn a_new_ledger_starts_now_with_its_own_trigger() {
    let mut repo = new_repo();
    repo.settings.stars = 40;
    let trigger = open_issue(&mut repo);
    repo.wait(MINUTE);
    open_issue(&mut repo);

    repo.run_on(trigger.clone());
    repo.run_on(trigger);
    assert_eq!(repo.state()["counts"], json!({ "issues:opened": 1 }));

    open_issue(&mut repo);
    repo.tick();
    assert_eq!(repo.count("issues:opened"), 2, "later in the same second");
}

#[test]
fn going_back_to_the_inline_workflow_and_forth_counts_nothing_twice() {
    let mut repo = inline_repo(&json!({}));
    for round in 1..=3 {
        repo.wait(MINUTE);
        let counted_inline = open_issue(&mut repo);
        repo.settings.stars += 1;
        push_to_main(&mut repo, &format!("a{round}"));
        repo.wait(SECOND * 5);
        for key in ["issues:opened", "watch:star", "push:main"] {
            repo.inline_run(key);
        }
        repo.wait(MINUTE);
        open_issue(&mut repo);

        repo.run_on(counted_inline);
        repo.tick_after(MINUTE);

        let counts = json!({ "issues:opened": 2 * round, "watch:star": round, "push:main": round });
        assert_eq!(repo.state()["counts"], counts);
    }
}

#[test]
fn in_the_inline_workflows_last_second_only_our_own_first_attempt_counts() {
    let mut repo = inline_repo(&json!({ "updated_at": NOON + Duration::from_millis(700) }));
    repo.wait(-SECOND);
    let second_before = open_issue(&mut repo);
    repo.wait(SECOND);
    let [trigger, _] = [(); 2].map(|()| open_issue(&mut repo));
    repo.wait(MINUTE);
    let count_after = |run: &dyn Fn(&mut Repo)| {
        let mut repo = repo.clone();
        run(&mut repo);
        repo.tick();
        repo.count("issues:opened")
    };

    assert_eq!(count_after(&|repo| _ = repo.run_on(trigger.clone())), 1);
    assert_eq!(count_after(&|repo| _ = repo.rerun_on(trigger.clone())), 0);
    assert_eq!(count_after(&|repo| _ = repo.run_on(second_before.clone())), 0);
}

#[test]
fn losing_the_recovery_key_counts_nothing_twice() {
    let mut repo = settled_repo();
    let start = repo.job(Activity::None, &[]);
    repo.wait(MINUTE);
    repo.settings.stars = 1;
    let during_the_run = [open_issue(&mut repo), push_to_main(&mut repo, "a1"), Activity::Star];
    repo.perform(&start);
    repo.edit_state(|state| state["recovery"] = ().into());

    for first in 0..3 {
        let mut repo = repo.clone();
        for trigger in during_the_run.iter().cycle().skip(first).take(3) {
            repo.run_on(trigger.clone());
        }
        assert_eq!(
            repo.state()["counts"],
            json!({ "issues:opened": 1, "push:main": 1, "watch:star": 1 })
        );
    }
}

#[test]
fn after_another_writer_a_star_counts_only_if_the_total_has_room_for_it() {
    for (stars_now, counted) in [(2, 2), (5, 3)] {
        let mut repo = settled_repo();
        repo.settings.stars = 2;
        repo.tick();
        repo.wait(MINUTE);
        let now = repo.now;
        repo.edit_state(|state| state["updated_at"] = json!(now));
        repo.settings.stars = stars_now;

        repo.run_on(Activity::Star);
        repo.tick();

        assert_eq!(repo.count("watch:star"), counted);
    }
}

#[test]
fn an_event_dated_well_after_the_runs_start_is_left_to_a_later_run() {
    let mut repo = settled_repo();
    let start = repo.now;
    repo.wait(MINUTE * 2);
    open_issue(&mut repo);
    repo.wait(SECOND);
    open_issue(&mut repo);
    // So that the lists show what is dated ahead.
    (repo.now, repo.faults.list_lag) = (start, -HOUR);

    repo.tick();
    assert_eq!(repo.count("issues:opened"), 1);
    repo.tick_after(MINUTE);
    assert_eq!(repo.count("issues:opened"), 2);
}

#[test]
fn an_omitted_event_has_a_day_to_turn_up() {
    for (delay, count) in [(DAY - SECOND, 1), (DAY, 0)] {
        let mut repo = settled_repo();
        let trigger = open_issue(&mut repo);
        repo.faults.omitted.insert(2);
        repo.wait(delay);
        repo.run_on(Activity::Dispatch);

        repo.run_on(trigger);

        assert_eq!(repo.count("issues:opened"), count);
    }
}

#[test]
fn a_flood_of_new_issues_is_counted_at_once_even_within_one_second() {
    let mut repo = settled_repo();
    for total in [450, 900] {
        repo.open_many(450, &Item::issue(""));
        repo.tick();
        repo.tick();
        assert_eq!(repo.count("issues:opened"), total);
    }
}

#[test]
fn events_that_there_is_no_room_to_remember_wait_until_the_lists_have_settled() {
    let mut repo = settled_repo();
    let issues = repo.long_ago(|repo| repo.open_many(1000, &Item::issue("")));
    issues.iter().step_by(2).for_each(|&issue| repo.close(issue));

    repo.tick();
    repo.tick_after(MINUTE * 15);
    assert_eq!(repo.count("issues:closed"), 400);

    repo.tick_after(SECOND);
    repo.tick_after(HOUR);
    assert_eq!(repo.count("issues:closed"), 500);
}

#[test]
fn counts_stop_at_the_largest_safe_integer() {
    let largest = (1_u64 << 53) - 1;
    let mut repo =
        inline_repo(&json!({ "total_events": largest, "counts": { "fork:created": largest } }));

    repo.run_on(Activity::Fork);

    assert_eq!(
        (repo.count("fork:created"), &repo.state()["total_events"]),
        (largest, &json!(largest))
    );
}

#[test]
fn a_head_that_returns_to_a_counted_commit_is_noted_and_not_counted() {
    let mut repo = settled_repo();
    for hash in ["a1", "b2", "a1"] {
        push_to_main(&mut repo, hash);
        repo.tick_after(MINUTE);
    }

    assert_eq!(repo.count("push:main"), 2);
    assert_eq!(repo.state()["recovery"]["counted"]["head"], "a1");
}
