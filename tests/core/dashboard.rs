//! What the ledger shows.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;
use insta::assert_snapshot;

use crate::story::*;

fn visible(repo: &Repo) -> &str {
    repo.ledger().text().split_once("<!-- ACE_STATE").unwrap().0
}

fn series<'a>(repo: &'a Repo, name: &str) -> Vec<&'a str> {
    let line = visible(repo).lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
    line.trim_matches([' ', '[', ']']).split(", ").collect()
}

#[test]
fn the_dashboard_shows_the_repository_at_a_glance() {
    let mut repo = settled_repo();
    repo.open(Item::pull().titled("@everyone look"));
    repo.open(trusted_seed());
    let [kept, dropped] = [(); 2].map(|()| repo.merge_parent());
    repo.tick();
    repo.edit(dropped, |parent| parent.remove_label("growth:spawn"));
    repo.open(ours(
        Item::issue(&format!("spawned-from:pr-{kept} spawned-from:pr-{dropped}"))
            .labelled("growth-seed"),
    ));
    repo.merge_parent();
    repo.wait(DAY);

    repo.tick_with(&[(Input::ActuationEnabled, "")]);

    assert_snapshot!(visible(&repo));
}

#[test]
fn it_says_when_opening_the_gate_would_be_refused() {
    let mut repo = settled_repo();
    repo.settings.protected = false;
    repo.long_ago(|repo| (0..4).for_each(|_| _ = repo.merge_parent()));
    repo.tick();
    assert!(visible(&repo).contains("**Waiting for the gate to open:** #2, #3, #4, #5."));
    assert!(!visible(&repo).contains("refused"));

    repo.long_ago(|repo| (0..21).for_each(|_| _ = repo.merge_parent()));
    repo.tick();
    assert!(visible(&repo).contains("More than 4 at once are refused: #2, "));
}

#[test]
fn the_chart_holds_the_last_reading_of_thirty_days() {
    let mut repo = settled_repo();
    assert_eq!(series(&repo, "x-axis"), ["\"01-02\"", "\"now\""]);

    for _ in 0..80 {
        repo.open(Item::pull());
        repo.tick_after(HOUR * 12);
    }

    let (days, loads) = (series(&repo, "x-axis"), series(&repo, "bar"));
    assert_eq!((days.len(), days[0], days[29]), (30, "\"01-13\"", "\"02-11\""));
    assert_eq!((loads[0], loads[29]), ("22.00", "80.00"));
}
