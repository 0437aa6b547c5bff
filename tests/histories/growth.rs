//! The state block stays small, however much happens.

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
fn through_ten_years() {
    let mut repo = settled_repo();
    for day in 1..=3653 {
        repo.settings.stars += 1;
        if day % 20 == 0 {
            repo.merge_parent();
            repo.open(Item::issue(""));
        }
        repo.wait(DAY);
        push(&mut repo, day);
        assert!(repo.state_text().len() < LIMIT, "on day {day}");
    }
    assert_eq!(
        ["push:main", "watch:star", "pull_request:merged"].map(|key| repo.count(key)),
        [3653, 3653, 182]
    );
}
