//! What became of each seed, and who is waiting for a maintainer.

use ace_growth::fixture::{Comments, Item, Repo, User};
use ace_growth::model::Association;
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::story::*;

fn open_seed(repo: &mut Repo) -> u32 {
    repo.open(ours(Item::issue("").labelled("growth-seed")))
}

fn link_pull(repo: &mut Repo, seed: u32, pull: Item) -> u32 {
    let pull = repo.open(pull);
    repo.edit_quietly(seed, |seed| seed.closing_pull_requests = Some(vec![pull]));
    pull
}

fn finish(repo: &mut Repo, seed: u32, pull: Item) {
    let pull = link_pull(repo, seed, pull);
    repo.merge(pull);
    repo.close(seed);
}

fn outcomes(repo: &mut Repo) -> Value {
    json!(repo.tick().outcomes)
}

/// Seeds #2 to #11, a month on.
fn a_month() -> Repo {
    let mut repo = settled_repo();
    let [_, asked, stalled, assigned, released, reviewed, merged, by_owner, by_hand, unwanted] =
        [(); 10].map(|()| open_seed(&mut repo));
    repo.wait(DAY);
    repo.comment(2, "stale[bot]", "/claim");
    for seed in [stalled, released, by_hand, unwanted] {
        repo.comment(seed, "newcomer", "/claim I will try");
        repo.comment(seed, "maintainer", "Welcome.");
    }
    repo.comment(released, "newcomer", "/Unclaim");
    repo.comment(released, "maintainer", "No worries.");
    repo.wait(DAY * 4);
    finish(&mut repo, merged, by("returner", Item::pull()));
    finish(&mut repo, by_owner, by("maintainer", Item::pull().by(Association::Owner)));
    repo.close(by_hand);
    repo.close(unwanted);
    repo.edit(unwanted, |seed| seed.state_reason = Some("not_planned".into()));
    repo.wait(DAY * 20);
    let again = repo.open(by("returner", Item::pull()));
    repo.merge(again);
    link_pull(&mut repo, reviewed, Item::pull());
    repo.comment(asked, "visitor", "Where do I start?");
    let now = repo.now;
    repo.edit(assigned, |seed| {
        (seed.assignees, seed.assigned_at) = (vec![User::new("helper")], Some(now));
    });
    repo.wait(DAY * 6);
    repo
}

#[test]
fn each_seed_has_its_stage_and_the_ledger_leads_with_what_needs_a_maintainer() {
    let mut repo = a_month();

    let expected = json!({
        "available": [2, 3, 6], "claimed": [4, 5], "in_review": [7],
        "needs_reply": [3], "stalled": [4], "untouched": [2],
        "finished": 3, "finished_by_outsiders": 2, "dropped": 1, "came_back": 1,
    });
    assert_eq!(outcomes(&mut repo), expected);
    assert_snapshot!(repo.ledger().text().split_once("## Activity").unwrap().0);

    assert_eq!((outcomes(&mut repo), repo.requests.len()), (expected.clone(), 1));
    repo.edit_state(|state| state["recovery"] = ().into());
    assert_eq!(outcomes(&mut repo), expected);
}

#[test]
fn each_need_starts_once_its_time_is_over() {
    for (comment, need, days) in [
        (None, "untouched", 30),
        (Some("Help?"), "needs_reply", 2),
        (Some("/claim"), "stalled", 14),
    ] {
        let mut repo = settled_repo();
        let seed = open_seed(&mut repo);
        if let Some(comment) = comment {
            repo.comment(seed, "newcomer", comment);
        }
        repo.wait(DAY * days);
        assert_eq!(outcomes(&mut repo)[need], json!([]));
        repo.wait(SECOND);
        assert_eq!(outcomes(&mut repo)[need], json!([seed]));
    }
}

#[test]
fn ages_in_the_ledger_cost_one_write_a_day() {
    let mut repo = a_month();
    repo.tick();
    assert_eq!((0..72).filter(|_| !repo.tick_after(HOUR).writes.is_empty()).count(), 3);
}

#[test]
fn the_totals_cover_the_hundred_most_recently_closed() {
    let mut repo = settled_repo();
    let seeds = [(); 130].map(|()| open_seed(&mut repo));
    for (index, &seed) in seeds.iter().enumerate() {
        repo.wait(MINUTE);
        repo.edit(seed, |seed| seed.closed_by_commit = index < 40);
        repo.close(seed);
    }
    repo.wait(HOUR);
    seeds[..30].iter().for_each(|&seed| repo.comment(seed, "visitor", "Late thanks."));

    let totals = outcomes(&mut repo);

    assert_eq!((&totals["finished"], &totals["dropped"]), (&json!(10), &json!(90)));
    assert!(repo.ledger().text().contains("Only the 100 most recently closed seeds count."));
}

#[test]
fn the_ledger_says_when_a_bound_is_reached() {
    let mut repo = settled_repo();
    let seeds = [(); 101].map(|()| open_seed(&mut repo));
    (0..51).for_each(|_| repo.comment(seeds[100], "visitor", "+1"));

    repo.tick();

    let text = repo.ledger().text();
    assert!(
        text.contains("of 101 open seeds are read") && text.contains("may be missed on 1 seed.")
    );
}

#[test]
fn figures_that_cannot_be_read_are_the_stored_ones_with_their_date() {
    let mut repo = a_month();
    let stored = outcomes(&mut repo);
    repo.close(2);
    repo.faults.points_left = Some(200);

    let report = repo.tick_after(HOUR);

    assert_eq!((codes(&report), json!(report.outcomes)), (vec!["outcomes-stale"], stored));
    assert!(repo.ledger().text().contains("These figures are from 2027-02-02 13:00 UTC."));
}

#[test]
fn one_unreadable_seed_is_left_out_and_all_of_them_are_a_failure() {
    let mut repo = settled_repo();
    let [first, second] = [(); 2].map(|()| open_seed(&mut repo));
    repo.faults.broken_timelines.insert(first);
    assert_eq!(outcomes(&mut repo)["available"], json!([second]));
    assert!(repo.ledger().text().contains("leave out 1 seed that"));

    repo.faults.broken_timelines.insert(second);
    assert!(codes(&repo.tick()).contains(&"outcomes-stale"));
}

#[test]
fn coming_back_takes_a_merge_later_than_the_finish_and_counts_each_person_once() {
    let mut repo = settled_repo();
    let merge_by = |repo: &mut Repo, login| {
        let pull = repo.open(by(login, Item::pull()));
        repo.merge(pull);
    };
    merge_by(&mut repo, "earlier");
    repo.wait(HOUR);
    for login in ["earlier", "returner", "returner"] {
        let seed = open_seed(&mut repo);
        finish(&mut repo, seed, by(login, Item::pull()));
    }
    assert_eq!(outcomes(&mut repo)["came_back"], 0);

    repo.wait(HOUR);
    merge_by(&mut repo, "returner");
    merge_by(&mut repo, "someone-else");
    repo.wait(DAY);
    assert_eq!(outcomes(&mut repo)["came_back"], 1);
}

#[test]
fn a_seed_closed_by_hand_is_finished_by_whoever_held_it_and_otherwise_dropped() {
    let mut repo = settled_repo();
    let [_, assigned, silent, unread] = [(); 4].map(|()| open_seed(&mut repo));
    repo.comment(assigned, "newcomer", "May I?");
    repo.comment(assigned, "maintainer", "Yours.");
    for seed in [assigned, silent] {
        repo.edit(seed, |seed| seed.assignees = vec![User::new("newcomer")]);
    }
    repo.edit(unread, |seed| seed.comments = Comments::Count(2));
    (2..=5).for_each(|seed| repo.close(seed));

    let report = repo.tick();

    let totals = report.outcomes.as_ref().unwrap();
    assert_eq!((totals.finished, totals.finished_by_outsiders, totals.dropped), (2, 1, 1));
    assert_eq!(codes(&report), ["outcomes-partial"]);
}

#[test]
fn a_seed_that_lost_its_label_has_no_outcome_although_the_list_still_shows_it() {
    let mut repo = settled_repo();
    let seed = open_seed(&mut repo);
    repo.tick_after(HOUR);
    repo.faults.list_lag = MINUTE * 10;
    repo.edit(seed, |seed| seed.remove_label("growth-seed"));

    assert_eq!(outcomes(&mut repo)["available"], json!([]));
}
