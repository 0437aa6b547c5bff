//! The box that approves a backlog, and the limit on open seeds.

use ace_growth::fixture::Repo;
use ace_growth::host::inputs::Input;
use ace_growth::seeds::ParentStatus;

use crate::story::*;

fn repo_with_backlog(parents: usize) -> Repo {
    let mut repo = settled_repo();
    (0..parents).for_each(|_| _ = repo.merge_parent());
    repo.tick();
    repo
}

fn approval_box(repo: &Repo) -> Option<&str> {
    repo.ledger().text().lines().find(|line| line.starts_with("- [ ]"))
}

fn tick_the_box(repo: &mut Repo) {
    repo.edit_ledger(|body| body.replace("- [ ]", "- [x]"));
}

fn seeded(repo: &Repo) -> Vec<u32> {
    (2..30).filter(|&parent| !repo.seeds_of(parent).is_empty()).collect()
}

#[test]
fn the_box_is_there_for_five_to_twenty() {
    let has_box = |parents| approval_box(&repo_with_backlog(parents)).is_some();
    assert_eq!([4, 5, 20, 21].map(has_box), [false, true, true, false]);
}

#[test]
fn a_tick_queues_the_backlog_and_runs_serve_four_each() {
    let mut repo = repo_with_backlog(6);
    assert!(approval_box(&repo).unwrap().contains("#2, #3, #4, #5, #6, #7 <!--"));
    tick_the_box(&mut repo);

    let report = repo.tick_after(HOUR);
    assert_eq!((report.has_failed(), seeded(&repo)), (false, vec![2, 3, 4, 5]));
    assert_eq!(report.parents[5].status, ParentStatus::Queued);
    assert!(repo.ledger().text().contains("**Queued:** #6, #7."));

    repo.edit(6, |parent| parent.remove_label("growth:spawn"));
    repo.tick_after(HOUR);
    assert_eq!(seeded(&repo), [2, 3, 4, 5, 7]);
    assert_eq!(repo.state()["recovery"]["queue"], "");
}

#[test]
fn a_tick_approves_only_what_the_box_named() {
    let mut repo = repo_with_backlog(5);
    tick_the_box(&mut repo);
    (0..5).for_each(|_| _ = repo.merge_parent());

    assert!(repo.tick().has_failed());
    assert_eq!(seeded(&repo), [0; 0]);
    assert!(approval_box(&repo).unwrap().contains("for #7, #8, #9, #10, #11 <!--"));
}

#[test]
fn a_box_in_the_notes_does_not_count() {
    let mut repo = repo_with_backlog(5);
    let copy = approval_box(&repo).unwrap().replace("[ ]", "[x]");
    repo.edit_ledger(|body| format!("{copy}\n\n{body}"));

    assert!(repo.tick().has_failed());
}

#[test]
fn a_tick_does_not_open_the_gate_and_is_not_lost_behind_it() {
    let mut repo = repo_with_backlog(5);
    tick_the_box(&mut repo);
    repo.tick_with(&[(Input::ActuationEnabled, "false")]);
    assert_eq!(seeded(&repo), [0; 0]);

    repo.tick();
    assert_eq!(seeded(&repo), [2, 3, 4, 5]);
}

#[test]
fn the_limit_holds_parents_back_without_a_refusal_and_at_no_cost() {
    let limit = [(Input::MaxOpenSeeds, "2")];
    let mut repo = settled_repo();
    let parents: Vec<_> = (0..12)
        .map(|_| {
            let parent = repo.merge_parent();
            assert!(!repo.tick_with(&limit).has_failed());
            repo.wait(HOUR);
            parent
        })
        .collect();
    assert_eq!(seeded(&repo), parents[..2]);
    repo.tick_with(&limit);
    assert_eq!(repo.requests.len(), 1);

    repo.close(3);
    repo.tick_with(&limit);
    assert_eq!(seeded(&repo), parents[..3]);

    repo.edit_state(|state| state["recovery"] = ().into());
    assert_eq!(codes(&repo.tick_with(&limit)), ["backlog-too-large"], "they are new again");
}

#[test]
fn the_queue_holds_a_hundred() {
    let limit = [(Input::MaxOpenSeeds, "1")];
    let mut repo = repo_with_seed();
    for _ in 0..26 {
        (0..4).for_each(|_| _ = repo.merge_parent());
        assert!(!repo.tick_with(&limit).has_failed());
    }
    repo.merge_parent();

    assert!(repo.tick_with(&limit).has_failed());
    assert_eq!(approval_box(&repo), None);
}
