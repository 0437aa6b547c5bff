//! Absence from a list never justifies a create.

use ace_growth::fixture::{Item, Repo};

use crate::story::*;

fn lagging_repo() -> Repo {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.wait(HOUR);
    repo.faults.list_lag = MINUTE * 10;
    repo
}

#[test]
fn a_seed_that_lists_do_not_show_yet_is_found_by_number() {
    for stale_content in [false, true] {
        let mut repo = lagging_repo();
        repo.faults.stale_content = stale_content;
        repo.open_many(130, &Item::pull());
        for _ in 0..3 {
            repo.tick_after(MINUTE);
        }
        assert_eq!(repo.seeds_of(2).len(), 1);
    }
}

#[test]
fn the_ledger_says_where_to_look_when_a_gap_hides_the_seed() {
    let mut repo = lagging_repo();
    for spam in repo.open_many(80, &Item::issue("")) {
        repo.delete(spam);
    }
    repo.tick();

    repo.tick_after(MINUTE);

    assert_eq!(repo.seeds_of(2), [83]);
}

#[test]
fn an_old_seed_that_lists_omit_is_found_through_its_parent() {
    let mut repo = lagging_repo();
    repo.tick();
    repo.open_many(400, &Item::pull());
    repo.edit_state(|state| state["recovery"] = ().into());
    repo.faults.omitted.insert(3);

    repo.tick_after(HOUR);

    assert_eq!(repo.seeds_of(2), [3]);
}

#[test]
fn the_ledger_remembers_the_newest_hundred_seeds() {
    let mut repo = settled_repo();
    for _ in 0..101 {
        let parent = repo.merge_parent();
        repo.open(ours(Item::issue(&format!("spawned-from:pr-{parent}")).labelled("growth-seed")));
    }
    repo.tick();

    let state = repo.state();
    let seeds: Vec<_> = state["recovery"]["seeds"].as_str().unwrap().split(' ').collect();
    assert_eq!((seeds.len(), seeds[0], seeds[99]), (100, "202:203", "4:5"));

    repo.faults.omitted.insert(5);
    assert_eq!(repo.tick_after(HOUR).backlog(), []);
    assert_eq!(repo.seeds_of(4), [0; 0]);
}

#[test]
fn a_parent_that_has_just_lost_its_label_gets_no_seed() {
    let mut repo = lagging_repo();
    repo.edit(2, |parent| parent.remove_label("growth:spawn"));

    assert_eq!(repo.tick().parents, []);
}

#[test]
fn confirming_stops_at_five_outstanding() {
    let mut repo = settled_repo();
    repo.long_ago(|repo| (0..300).for_each(|_| _ = repo.merge_parent()));

    let report = repo.tick();

    assert_eq!((codes(&report), report.backlog().len()), (vec!["backlog-too-large"], 300));
    assert!(repo.reads() <= 6, "{} reads", repo.reads());
}

#[test]
fn a_ledger_that_lists_do_not_show_is_not_made_twice() {
    let mut fresh = new_repo();
    fresh.faults.list_lag = MINUTE * 10;
    fresh.tick();
    fresh.tick_after(MINUTE);
    assert_eq!(fresh.labelled("ace:ledger"), [1]);

    let mut old = settled_repo();
    old.open_many(400, &Item::pull());
    old.faults.omitted.insert(1);
    old.tick_after(HOUR);
    assert_eq!(old.labelled("ace:ledger"), [1]);

    old.open(Item::issue(""));
    old.close(1);
    assert_eq!(writes(&old.tick_after(HOUR)), ["reopen the ledger #1"]);
}

#[test]
fn lists_that_are_all_empty_justify_nothing() {
    let mut repo = new_repo();
    repo.open_many(2500, &Item::pull());
    repo.tick();
    repo.faults.empty_pages = 100;

    assert_eq!(codes(&repo.tick_after(HOUR)), ["lists-inconsistent"]);
    assert!(!repo.has_written());
}

#[test]
fn a_token_whose_labels_are_dropped_breeds_nothing() {
    let mut repo = new_repo();
    repo.merge_parent();
    repo.faults.drops_labels = true;
    for _ in 0..3 {
        assert_eq!(codes(&repo.tick_after(HOUR)), ["label-dropped"]);
    }
    assert_eq!(repo.items().count(), 2);

    let mut repo = lagging_repo();
    repo.faults.drops_labels = true;
    assert_eq!(codes(&repo.tick()), ["label-dropped"]);
    assert_eq!(codes(&repo.tick_after(HOUR)), ["label-refused"]);
    assert_eq!(repo.seeds_of(2).len(), 1);
}
