//! Whatever people and GitHub do, nothing is done twice, and healthy runs then do all that is left.

use ace_growth::report::{Report, WriteKind};
use ace_growth::seeds::ParentStatus;

use crate::history::{History, is_trusted_seed};
use crate::oracle::books::Due;
use crate::oracle::parentage::{CAP, is_parent, named_parent};
use crate::seeded::for_each_history;
use crate::story::*;

const LEAST_SHARES: [(&str, usize); 14] = [
    ("over 400 events", 10),
    ("a full memory", 1),
    ("a catch-up", 1),
    ("several days", 10),
    ("the inline workflow", 10),
    ("a lost recovery", 10),
    ("a kept note", 20),
    ("a briefed seed", 20),
    ("a mended seed", 5),
    ("a deleted seed", 2),
    ("a transferred seed", 2),
    ("a seed from the queue", 20),
    ("an outdated tick", 1),
    ("a tick during a run", 1),
];

#[test]
fn nothing_is_lost_or_done_twice_whatever_happens() {
    for_each_history(&LEAST_SHARES, |rng| {
        // Each run of a history is checked as it ends.
        let mut history = History::live(rng);
        history.repo.settings.protected = true;
        history.max_open_seeds = None;

        for _ in 0..3 {
            healthy_run(&mut history);
        }
        history.books.check_nothing_is_lost(Due::Soon, &history.repo.state());

        history.repo.wait(DAY);
        let last = run_until_quiet(&mut history);
        history.books.check_nothing_is_lost(Due::WithinADay, &history.repo.state());
        check_seeds_are_in_order(&history, &last);
        history.features
    });
}

/// It fails only for a backlog, which a maintainer then approves.
fn healthy_run(history: &mut History) -> Report {
    history.repo.wait(MINUTE * 20);
    let report = history.calm_run();
    let is_refused = codes(&report).contains(&"backlog-too-large");
    assert_eq!(report.has_failed(), is_refused, "{report}");
    if is_refused && !history.tick_box() {
        let backlog = report.backlog();
        assert!(backlog.len() > 20, "there is no box to tick: {report}");
        for parent in &backlog[CAP..] {
            history.repo.edit(parent.0, |pull| pull.remove_label("growth:spawn"));
        }
    }
    report
}

fn run_until_quiet(history: &mut History) -> Report {
    let mut idle_updates = 0;
    loop {
        let report = healthy_run(history);
        if report.writes.is_empty() && !report.has_failed() {
            return report;
        }
        idle_updates +=
            usize::from(report.writes.iter().all(|it| it.kind == WriteKind::UpdateLedger));
        assert!(idle_updates <= 3, "the runs never come to rest: {report}");
    }
}

fn check_seeds_are_in_order(History { repo, parentage, .. }: &History, last: &Report) {
    assert!(parentage.waiting(repo).is_empty(), "a parent has no seed: {last}");
    let unlabelled = repo.items().find(|it| is_trusted_seed(it) && !it.has_label("growth-seed"));
    assert!(unlabelled.is_none(), "{unlabelled:?}");

    for (&parent, &number) in &parentage.seeds {
        let Some(seed) = repo.item(number).filter(|_| is_parent(repo.item(parent).unwrap())) else {
            continue;
        };
        let is_whole = seed.has_label("growth-seed") && named_parent(seed) == Some(parent);
        let is_left_to_a_maintainer = !parentage.recorded.contains(&number)
            && last
                .parents
                .iter()
                .any(|it| (it.pull.0, it.status) == (parent, ParentStatus::Doubtful));
        assert!(is_whole || is_left_to_a_maintainer, "#{number} was not mended: {last}");
    }
}
