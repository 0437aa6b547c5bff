//! What people write in the ledger survives, and the body fits GitHub's limit.

use ace_growth::fixture::Repo;
use ace_growth::model::Activity;
use serde_json::json;

use crate::story::*;

const LIMIT: usize = 65_536;

fn notes(repo: &Repo) -> &str {
    repo.ledger().text().split_once("<!-- ace-growth:").unwrap().0
}

fn length(repo: &Repo) -> usize {
    repo.ledger().text().encode_utf16().count()
}

/// Updates the ledger without changing the length of what ACE writes.
fn update_with_notes(repo: &mut Repo, notes: &str) -> Vec<&'static str> {
    repo.edit_ledger(|body| format!("{notes}{body}"));
    repo.edit_state(|state| state["review_load_components"] = ().into());
    codes(&repo.tick())
}

#[test]
fn notes_above_and_below_survive_any_number_of_updates() {
    let mut repo = settled_repo();
    assert_eq!(notes(&repo), "");
    repo.edit_ledger(|body| format!("  Above.\n{body}\nBelow.\n").replace('\n', "\r\n"));

    repo.run_on(Activity::Dispatch);
    repo.run_on(Activity::Dispatch);

    assert_eq!(notes(&repo), "  Above.\n\nBelow.\n\n");
}

#[test]
fn taking_over_keeps_what_stands_above_the_inline_workflows_heading() {
    let mut repo = inline_repo(&json!({}));
    repo.edit_ledger(|body| format!("# Rota\nRead the growth ledger on Fridays.\n{body}"));

    repo.tick();

    assert_eq!(notes(&repo), "# Rota\nRead the growth ledger on Fridays.\n\n");
}

#[test]
fn the_dashboard_gives_way_first_and_then_the_notes_but_never_the_state() {
    let mut repo = settled_repo();
    update_with_notes(&mut repo, "");
    let room = LIMIT - length(&repo) - "\n\n".len();
    let outcome = |notes: &str| {
        let mut repo = repo.clone();
        let codes = update_with_notes(&mut repo, notes);
        assert_eq!(repo.state()["version"], 1);
        (repo.ledger().text().contains("## Activity"), codes, length(&repo))
    };

    assert_eq!(outcome(&"n".repeat(room)), (true, vec![], LIMIT));
    let (has_dashboard, codes, _) = outcome(&"n".repeat(room + 1));
    assert_eq!((has_dashboard, codes), (false, vec![]));
    assert_eq!(outcome(&"n".repeat(LIMIT)), (false, vec!["ledger-notes-cut"], LIMIT));
    assert!((LIMIT - 1..=LIMIT).contains(&outcome(&"🌱".repeat(LIMIT / 2)).2));
}

#[test]
fn a_state_that_alone_is_too_long_is_a_fault() {
    let mut repo = inline_repo(&json!({ "essay": "e".repeat(LIMIT - 300) }));
    assert_eq!(codes(&repo.tick()), ["ledger-invalid"]);
    assert!(!repo.has_written());
}

#[test]
fn words_typed_into_the_dashboard_or_in_its_place_are_kept() {
    let mut repo = settled_repo();
    let mut replaced = repo.clone();
    repo.edit_ledger(|body| {
        body.replace("Nothing right now.", "Nothing right now.\n\nAsk first.\n\nReally.")
    });
    repo.tick();
    assert_eq!(notes(&repo), "Ask first.\n\nReally.\n\n");

    let own = "## Our growth ledger\n\n```\nmake seeds\n```\n\n";
    replaced.edit_ledger(|body| format!("{own}{}", &body[body.find("<!-- ACE_STATE").unwrap()..]));
    let mut forgotten = replaced.clone();
    forgotten.edit_state(|state| state["recovery"] = ().into());
    for mut repo in [replaced, forgotten] {
        repo.tick();
        assert_eq!(notes(&repo), own);
    }
}

#[test]
fn a_state_block_in_another_form_is_put_back_by_the_next_run() {
    for (ours, theirs) in
        [("\n", "\r\n"), ("<!-- ACE_STATE", "<!--ACE_STATE"), ("ACE_STATE -->", "ACE_STATE -->\n")]
    {
        let mut repo = settled_repo();
        repo.edit_ledger(|body| body.replace(ours, theirs));

        assert_eq!(writes(&repo.tick()), ["update the ledger #1"]);
        assert_eq!((notes(&repo), &repo.state()["version"]), ("", &json!(1)));
        assert_eq!(writes(&repo.tick()), [""; 0]);
    }
}

#[test]
fn an_edit_during_a_slow_run_is_not_overwritten() {
    let mut repo = settled_repo();
    repo.open_many(30, &trusted_seed());
    let parent = repo.merge_parent();

    let report = repo.run_meddling(|repo| {
        if repo.labelled("growth-seed").len() == 25 && notes(repo).is_empty() {
            repo.edit_ledger(|body| format!("Mine.\n\n{body}"));
        }
    });
    assert!(codes(&report).contains(&"ledger-edited") && !report.has_failed());

    repo.tick_after(HOUR);
    assert_eq!((notes(&repo), repo.count("issues:opened")), ("Mine.\n\n", 30));
    assert_eq!(repo.seeds_of(parent).len(), 1);
}
