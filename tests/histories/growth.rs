//! The state block stays small, however much happens.

use std::iter::repeat_n;

use ace_growth::fixture::{Item, Repo};
use ace_growth::model::{Activity, Commit, Payload, Trigger};

use crate::story::*;

const LIMIT: usize = 20_000;

fn push(repo: &mut Repo, serial: usize) {
    repo.settings.head = format!("{serial:040x}");
    let commit = Commit::new(&repo.settings.head);
    repo.run_on(Activity::Push { git_ref: "refs/heads/main".into(), commit });
}

#[test]
fn through_a_burst_of_five_thousand_events_with_every_list_full() {
    let mut repo = settled_repo();
    for serial in 1..=120 {
        let payload = Payload { action: Some(format!("{serial:x<64}")), ..Payload::default() };
        repo.run_on(Trigger::new("repository_dispatch", &payload, 1).activity);
        repo.merge_parent();
        push(&mut repo, serial);
        repo.wait(HOUR * 7);
    }
    repo.faults.refusing = repo.open_many(250, &trusted_seed()).into_iter().collect();
    for _ in 250..5000 {
        repo.open(Item::issue(""));
        repo.wait(SECOND);
    }

    for _ in 0..2 {
        repo.tick();
        assert_eq!(repo.count("issues:opened"), 5000);
        assert!(repo.state_text().len() < LIMIT, "{} bytes", repo.state_text().len());
    }
}

#[test]
fn through_a_backlog_and_more_scattered_events_than_can_be_remembered() {
    let mut repo = settled_repo();
    for serial in 1..=100 {
        repo.merge_parent();
        push(&mut repo, serial);
        repo.wait(HOUR * 7);
    }
    for _ in 0..250 {
        repo.merge_parent();
        repo.open(Item::issue(MARKER));
    }
    repo.wait(HOUR);
    for _ in 0..500 {
        repo.skip_numbers(1);
        repo.open(Item::issue(""));
    }

    for _ in 0..2 {
        repo.tick();
        assert!(repo.state_text().len() < LIMIT, "{} bytes", repo.state_text().len());
        repo.wait(HOUR);
    }
    assert_eq!(repo.count("issues:opened"), 750);
}

#[test]
fn through_ten_years() {
    let mut repo = settled_repo();
    // Daily runs at the end fill the chart.
    let pauses = repeat_n(DAY * 30, 120).chain(repeat_n(DAY, 53));
    for (serial, pause) in (1..).zip(pauses) {
        repo.settings.stars += 1;
        repo.merge_parent();
        repo.open(Item::issue(""));
        repo.wait(pause);
        push(&mut repo, serial);
        assert!(repo.state_text().len() < LIMIT, "on {}", repo.now);
    }
    let counts = ["push:main", "watch:star", "pull_request:merged"].map(|key| repo.count(key));
    assert_eq!(counts, [173; 3]);
}
