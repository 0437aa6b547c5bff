//! What a run makes of evidence that may be old or incomplete.

use ace_growth::fixture::{Faults, Item, Request};
use ace_growth::model::Milestone;
use ace_growth::remote::{Ask, Shape};
use ace_growth::seeds::ParentStatus;

use crate::story::*;

#[test]
fn an_old_copy_of_the_ledger_among_a_parents_mentions_does_not_undo_an_edit() {
    let mut repo = settled_repo();
    for _ in 0..5 {
        repo.merge_parent();
    }
    // The approval box mentions the parents.
    repo.tick();
    repo.wait(HOUR);
    repo.edit_ledger(|body| format!("Ask before ticking.\n\n{body}"));
    repo.settings.stars += 1;
    repo.faults = Faults { list_lag: MINUTE * 5, stale_content: true, ..Faults::default() };

    repo.tick();

    assert_eq!(repo.count("watch:star"), 1);
    assert!(repo.ledger().text().starts_with("Ask before ticking."));
}

#[test]
fn a_mended_seed_that_loses_its_label_and_is_forgotten_is_not_made_again() {
    let mut repo = settled_repo();
    let parent = repo.merge_parent();
    repo.tick();
    let seed = repo.seeds_of(parent)[0];
    repo.edit(seed, |seed| seed.body = Some("A better task.".into()));
    repo.tick_after(HOUR);
    repo.edit(seed, |seed| seed.remove_label("growth-seed"));
    repo.edit_state(|state| state["recovery"] = ().into());

    let report = repo.tick_after(HOUR);

    assert_eq!(repo.seeds_of(parent), [seed]);
    assert_eq!(report.parents[0].status, ParentStatus::Doubtful);
}

#[test]
fn a_list_of_parents_that_breaks_off_hides_no_backlog() {
    let mut repo = settled_repo();
    let old_parents: Vec<_> = (0..4).map(|_| repo.long_ago(Story::merge_parent)).collect();
    repo.skip_numbers(100);
    let parent = repo.merge_parent();
    repo.open(Item::issue(""));
    repo.faults.omitted = old_parents.iter().copied().chain([parent]).collect();

    let report = repo.run_on(repo.event(Milestone::PullMerged, parent));

    assert!(codes(&report).contains(&"seeds-unconfirmed") && !report.has_failed(), "{report}");
    assert_eq!(repo.labelled("growth-seed"), [0; 0]);
    repo.faults = Faults::default();
    assert_eq!(repo.tick().backlog().len(), old_parents.len() + 1);
}

#[test]
fn a_catch_up_does_not_count_what_the_inline_workflow_may_have_counted() {
    let mut repo = settled_repo();
    repo.open_many(1000, &Item::issue(""));
    for _ in 0..2 {
        repo.faults.points_left = Some(258);
        repo.tick_after(MINUTE);
    }
    assert!(repo.state()["recovery"]["read"]["catch_up"].is_object());
    repo.faults = Faults::default();
    repo.wait(MINUTE);
    repo.inline_run("issues:opened");

    repo.tick_after(HOUR);

    assert!(repo.count("issues:opened") <= 1000);
    assert!(repo.state()["recovery"]["read"]["catch_up"].is_null());
}

#[test]
fn an_item_that_one_run_had_to_skip_is_counted_by_the_next() {
    let mut repo = settled_repo();
    let issue = repo.open(Item::issue(""));
    repo.faults.poisoned.insert(issue);
    assert!(codes(&repo.tick_after(DAY * 2)).contains(&"item-unreadable"));
    repo.faults = Faults::default();

    repo.tick_after(HOUR);

    assert_eq!(repo.count("issues:opened"), 1);
}

#[test]
fn an_item_that_stays_unreadable_holds_up_a_flood_for_only_a_few_hours() {
    let mut repo = settled_repo();
    for _ in 0..500 {
        repo.skip_numbers(1);
        repo.open(Item::issue(""));
    }
    let issue = repo.open(Item::issue(""));
    repo.faults.poisoned.insert(issue);

    for _ in 0..5 {
        repo.tick_after(HOUR);
    }

    assert_eq!(repo.count("issues:opened"), 500);
}

#[test]
fn a_closed_ledger_that_lists_omit_is_found_without_the_budget_for_a_sweep() {
    let mut repo = settled_repo();
    let ledger = repo.ledger().number;
    repo.close(ledger);
    repo.open_many(200, &Item::issue(""));
    repo.faults = Faults { omitted: [ledger].into(), points_left: Some(200), ..Faults::default() };

    repo.tick_after(HOUR);

    assert_eq!(repo.labelled("ace:ledger"), [ledger]);
    assert!(repo.item(ledger).unwrap().is_open());
}

#[test]
fn of_seeds_closed_in_one_second_the_same_hundred_count_whichever_changed_last() {
    let mut repo = settled_repo();
    let seeds = repo.open_many(101, &trusted_seed().labelled("growth-seed"));
    for &seed in &seeds {
        repo.close(seed);
    }
    repo.wait(HOUR);
    repo.edit(seeds[0], |seed| seed.closed_by_commit = true);

    let outcomes = repo.tick().outcomes.unwrap();

    assert_eq!((outcomes.finished, outcomes.dropped), (0, 100));
}

#[test]
fn a_failed_read_of_the_ledger_is_repeated_when_the_budget_ends_all_other_reading() {
    let mut runs_that_asked = 0;
    for points_left in 250..265 {
        let mut repo = settled_repo();
        let issues = repo.open_many(60, &Item::issue("A bug"));
        repo.wait(HOUR);
        repo.edit_ledger(|body| format!("A new note.\n\n{body}"));
        repo.faults = Faults {
            list_lag: MINUTE * 5,
            stale_content: true,
            // It is on the second page of changes, and fails the request that asks for the ledger.
            poisoned: [issues[0]].into(),
            points_left: Some(points_left),
            ..Faults::default()
        };

        repo.tick();

        let ledger = Ask::Item(repo.ledger().number, Shape::Facts);
        if repo
            .requests
            .iter()
            .any(|it| matches!(it, Request::Read(asks) if asks.contains(&ledger)))
        {
            runs_that_asked += 1;
            assert!(repo.ledger().text().starts_with("A new note."), "with {points_left} points");
        }
    }
    assert!(runs_that_asked > 0);
}

#[test]
fn an_item_that_jumps_ahead_of_a_scan_is_counted_when_the_last_page_comes_as_bare_numbers() {
    let mut repo = settled_repo();
    let old = repo.open(Item::issue("Its timeline breaks"));
    repo.tick_after(DAY * 2);
    let jumper = repo.open(Item::issue("It changes during the scan"));
    repo.wait(DAY * 2);
    repo.open_many(25, &Item::issue("These fill the first page"));
    repo.wait(HOUR);
    repo.faults.broken_timelines.insert(old);
    repo.requests.clear();

    repo.run_meddling(|repo| {
        if repo.requests.len() == 1 {
            repo.edit(jumper, |issue| issue.body = Some("More detail.".into()));
        }
    });
    repo.tick_after(HOUR);

    assert_eq!(repo.count("issues:opened"), 27);
}
