//! Each event is counted once, whichever runs took place.

use ace_growth::fixture::{Item, Repo, User};
use ace_growth::model::{Activity, Commit, Duration, Milestone, Payload, Trigger};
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

    let counts = json!({ "issues:opened": 1, "push:main": 2, "watch:star": 1, "workflow_dispatch:event": 1 });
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

    assert_eq!(repo.state()["counts"], json!({ "push:main": 2, "push:event": 1 }));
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
fn what_automation_and_ace_itself_do_earns_nothing() {
    let mut repo = new_repo();
    repo.viewer = "ace[bot]".into();
    repo.long_ago(|repo| (repo.open(Item::issue("")), repo.merge_parent()));
    repo.tick();
    repo.close(1);
    repo.edit(1, |issue| issue.closed_by = Some(User::new("github-actions[bot]")));
    repo.open(ours(Item::pull()));

    for own_issue in [3, 4] {
        repo.run_on(repo.event(Milestone::IssueOpened, own_issue));
    }
    let mut edit = repo.job(Activity::None, &[]);
    edit.trigger.subject = Some(3);
    repo.perform(&edit);
    assert_eq!(repo.state()["counts"], json!({}));

    repo.close(4);
    edit.trigger.subject = Some(4);
    repo.perform(&edit);
    assert_eq!(repo.state()["counts"], json!({ "issues:closed": 1, "issues:edited": 1 }));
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
fn an_event_long_after_the_runs_start_is_left_to_the_next() {
    let mut repo = settled_repo();
    let start = repo.job(Activity::None, &[]);
    repo.wait(MINUTE * 2);
    open_issue(&mut repo);
    repo.wait(SECOND);
    open_issue(&mut repo);

    repo.perform(&start);
    assert_eq!(repo.count("issues:opened"), 1);
    repo.tick();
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
fn a_full_memory_raises_the_floor_rather_than_count_twice() {
    let mut repo = settled_repo();
    for _ in 0..450 {
        open_issue(&mut repo);
        repo.wait(SECOND);
    }
    repo.tick();
    repo.tick();

    assert_eq!(repo.count("issues:opened"), 450);
    assert_eq!(
        repo.state()["recovery"]["counted"]["events"].as_str().unwrap().split(' ').count(),
        400
    );
}

#[test]
fn a_dispatch_of_any_name_leaves_the_state_valid_and_small() {
    let mut repo = settled_repo();
    for index in (0..60).chain([0]) {
        let payload = Payload {
            action: Some(format!("{index} Déploy {}", "x".repeat(80))),
            ..Payload::default()
        };
        assert!(
            !repo.run_on(Trigger::new("repository_dispatch", &payload, 1).activity).has_failed()
        );
    }
    open_issue(&mut repo);
    repo.tick();

    assert_eq!(repo.count(&format!("repository_dispatch:0_d_ploy_{}", "x".repeat(35))), 2);
    assert_eq!((repo.count("other:event"), repo.count("issues:opened")), (12, 1));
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
