//! An ordinary run rereads no closed seed and no served parent, and still misses no change.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;

use crate::story::*;

/// Merged pull request #2 has no label. Then come 150 parents from #3, each followed by its closed
/// seed, and the open seed #304.
fn old_repo() -> Repo {
    let mut repo = settled_repo();
    repo.long_ago(|repo| {
        let plain = repo.open(Item::pull());
        repo.merge(plain);
        for _ in 0..150 {
            let parent = repo.merge_parent();
            let body =
                format!("<!-- ACE_SEED cohort=automatic --> <!-- spawned-from:pr-{parent} -->");
            let seed = repo.open(ours(Item::issue(&body).labelled("growth-seed")));
            repo.close(seed);
        }
    });
    repo.merge_parent();
    repo.tick();
    repo.wait(HOUR);
    repo
}

#[test]
fn a_new_issue_or_a_comment_on_an_open_seed_takes_one_read() {
    let mut repo = old_repo();
    repo.open(Item::issue(""));
    repo.comment(304, "newcomer", "/claim");

    let report = repo.tick();

    assert_eq!((repo.reads(), report.outcomes.unwrap().claimed.len()), (1, 1));
}

#[test]
fn a_comment_on_an_old_seed_costs_one_full_reading_and_no_more() {
    let mut repo = old_repo();
    repo.comment(4, "visitor", "Thanks.");
    repo.tick();
    assert!(repo.reads() > 1);
    repo.tick_after(MINUTE);
    assert_eq!(repo.reads(), 1);
}

#[test]
fn the_next_run_finds_each_change_alone_or_in_a_pair_that_keeps_the_totals() {
    type Change = fn(&mut Repo);
    let label_old_pull: Change = |repo| repo.edit(2, |pull| pull.add_label("growth:spawn"));
    let unlabel_parent: Change = |repo| repo.edit(5, |pull| pull.remove_label("growth:spawn"));
    let delete_seed: Change = |repo| repo.delete(4);
    let add_seed: Change = |repo| _ = repo.open(Item::issue("").labelled("growth-seed"));
    let edit_seed: Change =
        |repo| repo.edit(4, |seed| seed.body = Some("spawned-from:pr-5".into()));
    let cases: [(&[Change], u32); 5] = [
        (&[label_old_pull], 2),
        (&[label_old_pull, unlabel_parent], 2),
        (&[delete_seed], 3),
        (&[delete_seed, add_seed], 3),
        (&[edit_seed], 3),
    ];
    let settled = old_repo();
    for (index, (changes, parent)) in cases.into_iter().enumerate() {
        let mut repo = settled.clone();
        for change in changes {
            change(&mut repo);
        }
        repo.tick_after(HOUR);
        assert!(matches!(repo.seeds_of(parent)[..], [305 | 306]), "case {index}");
    }
}

#[test]
fn a_changed_spawn_since_is_a_change() {
    let mut repo = old_repo();
    repo.delete(4);
    repo.tick_with(&[(Input::SpawnSince, "2027-01-01")]);
    assert_eq!(repo.seeds_of(3), [0; 0]);

    repo.tick_after(HOUR);
    assert_eq!(repo.seeds_of(3), [305]);
}
