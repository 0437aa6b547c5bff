//! Editing a seed is normal: what ours lose is put back, and nobody else's issue is touched.

use ace_growth::fixture::{Item, Repo};
use ace_growth::model::{Association, PullNumber};

use crate::story::*;

fn rewrite(repo: &mut Repo, issue: u32, title: &str, body: &str) {
    repo.edit(issue, |issue| (issue.title, issue.body) = (title.into(), Some(body.into())));
}

#[test]
fn a_seed_that_lost_label_and_marker_gets_both_back_even_under_a_new_token() {
    let mut repo = settled_repo();
    repo.viewer = "old-token[bot]".into();
    repo.merge_parent();
    repo.tick();
    repo.viewer = "new-token[bot]".into();
    rewrite(&mut repo, 3, "Try this", "In my own words.");
    repo.edit(3, |seed| seed.remove_label("growth-seed"));

    let report = repo.tick_after(HOUR);

    assert_eq!(writes(&report)[..2], ["label #3 `growth-seed`", "put the marker of #2 back in #3"]);
    assert_eq!((codes(&report), report.backlog()), (vec![], vec![]));
    assert_eq!(repo.item(3).unwrap().text(), "In my own words.\n\n<!-- spawned-from:pr-2 -->");
    repo.tick_after(HOUR);
    assert_eq!(repo.requests.len(), 1);
}

#[test]
fn an_edit_made_during_the_run_is_kept() {
    let mut repo = repo_with_seed();
    rewrite(&mut repo, 3, "Try this", "First words.");
    let mut undisturbed = repo.clone();
    undisturbed.tick();
    let reads_before_the_last = undisturbed.reads() - 1;
    repo.requests.clear();

    repo.run_meddling(|repo| {
        if repo.requests.len() == reads_before_the_last {
            rewrite(repo, 3, "Try this", "Second words.");
        }
    });

    assert_eq!(repo.item(3).unwrap().text(), "Second words.\n\n<!-- spawned-from:pr-2 -->");
}

#[test]
fn a_marker_that_cannot_be_put_back_is_tried_again_and_breeds_nothing() {
    let mut repo = repo_with_seed();
    rewrite(&mut repo, 3, "Try this", &"x".repeat(65_530));
    for _ in 0..2 {
        assert_eq!(codes(&repo.tick_after(HOUR)), ["marker-not-restored"]);
    }
    assert_eq!(repo.labelled("growth-seed"), [3]);
}

#[test]
fn without_the_ledgers_memory_both_markers_are_firm_evidence_and_a_mention_is_not() {
    let mut repo = repo_with_seed();
    repo.edit_state(|state| state["recovery"] = ().into());
    let mut rewritten = repo.clone();

    repo.edit(3, |seed| seed.remove_label("growth-seed"));
    assert_eq!(codes(&repo.tick()), [""; 0]);
    assert_eq!(repo.labelled("growth-seed"), [3]);

    rewrite(&mut rewritten, 3, "Try this", "In my own words.");
    assert_eq!(codes(&rewritten.tick()), ["seed-doubtful"]);
    for pause in [HOUR, DAY] {
        let report = rewritten.tick_after(pause);
        assert_eq!((codes(&report), report.backlog()), (vec![], vec![PullNumber(2)]));
    }
    assert!(rewritten.ledger().text().contains("- #3 may be the seed of #2"));
    assert_eq!(rewritten.item(3).unwrap().text(), "In my own words.");
    assert_eq!(rewritten.labelled("growth-seed"), [3]);
}

#[test]
fn a_bots_seed_that_names_the_parent_only_in_its_title_is_in_doubt() {
    let mut repo = settled_repo();
    repo.merge_parent();
    repo.open(ours(Item::issue("Rewritten.").titled("Extend PR #2").labelled("growth-seed")));

    assert_eq!(codes(&repo.tick()), ["seed-doubtful"]);
    assert_eq!(repo.labelled("growth-seed"), [3]);
}

#[test]
fn a_mention_by_another_parents_seed_or_by_no_seed_at_all_is_no_evidence() {
    let mut repo = repo_with_seed();
    let parent = repo.merge_parent();
    rewrite(&mut repo, 3, "Try this", "Rewritten, and see #4.");
    repo.open(ours(Item::issue("Another workflow's report on #4")));
    repo.open(ours(Item::issue("For spawned-from:pr-9, unlike #4").labelled("growth-seed")));

    assert_eq!(repo.tick().backlog(), []);
    assert_eq!((repo.seeds_of(2), repo.seeds_of(parent)), (vec![3], vec![7]));
}

#[test]
fn under_a_personal_token_the_owners_own_issue_is_never_ours() {
    for body in [format!("See #2. {MARKER}"), "See #2.".to_owned(), "spawned-from:pr-2".to_owned()]
    {
        let mut repo = settled_repo();
        repo.viewer = "maintainer".into();
        repo.merge_parent();
        repo.open(by(
            "maintainer",
            Item::issue(&body).by(Association::Owner).labelled("growth-seed"),
        ));
        repo.tick();

        repo.edit(3, |issue| issue.body = Some("See #2.".into()));
        repo.tick_after(HOUR);

        assert_eq!(repo.seeds_of(2), [4], "{body}");
    }
}

#[test]
fn a_seed_that_was_given_to_another_parent_is_left_to_it() {
    let mut repo = repo_with_seed();
    rewrite(&mut repo, 3, "Try this", "spawned-from:pr-9");
    repo.tick();
    assert_eq!(repo.seeds_of(2), [4]);
}

#[test]
fn a_transferred_seed_serves_its_parent_from_where_it_is() {
    let mut repo = repo_with_seed();
    repo.transfer(3);
    for pause in [MINUTE, HOUR, DAY] {
        assert_eq!(repo.tick_after(pause).backlog(), []);
    }
    assert_eq!(repo.seeds_of(2), [0; 0]);
}

#[test]
fn under_a_personal_token_a_generated_seed_is_mended_too() {
    let mut repo = settled_repo();
    repo.viewer = "maintainer".into();
    repo.merge_parent();
    repo.tick();
    rewrite(&mut repo, 3, "Try this", "In my own words.");

    assert_eq!(codes(&repo.tick_after(HOUR)), [""; 0]);
    assert_eq!(repo.seeds_of(2), [3]);
}
