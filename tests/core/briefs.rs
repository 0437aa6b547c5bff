//! A maintainer's own words for one seed.

use ace_growth::fixture::{Item, Repo};
use ace_growth::host::inputs::Input;
use ace_growth::model::{Marks, PullNumber, github_length};
use insta::assert_snapshot;
use pulldown_cmark::{Event, Parser};

use crate::story::*;

fn seed_after(comments: &[(&str, &str)], inputs: &[(Input, &str)]) -> (Repo, Item) {
    let mut repo = settled_repo();
    repo.settings.contributing =
        Some("https://github.com/example/project/blob/main/CONTRIBUTING.md".into());
    let parent = repo.merge_parent();
    for (login, body) in comments {
        repo.wait(SECOND);
        repo.comment(parent, login, body);
    }
    assert!(!repo.tick_with(inputs).has_failed());
    let seed = repo.item(3).unwrap().clone();
    (repo, seed)
}

#[test]
fn the_newest_trusted_brief_gives_the_title_and_the_task() {
    let (repo, seed) = seed_after(
        &[
            ("maintainer", "/seed Outdated"),
            ("maintainer", " /SEED  Add --json to show\r\n\r\nStart in `src/show.rs`.\r\n"),
            ("maintainer", "> /seed Quoted"),
            ("maintainer", "/seedling Other"),
            ("visitor", "/seed canary"),
        ],
        &[],
    );
    assert_eq!(seed.title, "[Growth Seed] Add --json to show");
    assert_snapshot!(seed.text());
    assert!(repo.ledger().text().contains("- #3 lacks a `/seed` brief on #2"));
}

#[test]
fn either_part_may_be_missing_and_a_custom_body_follows_the_task() {
    let (_, titled) = seed_after(&[("maintainer", "/seed Just a title")], &[]);
    assert!(titled.text().contains("**Reproduce**") && titled.text().contains("@maintainer"));

    let (_, tasked) =
        seed_after(&[("maintainer", "/seed\nThe task.")], &[(Input::SeedBody, "Ours.")]);
    assert_eq!(tasked.title, "[Growth Seed] Reproduce or extend PR #2");
    assert!(tasked.text().starts_with("The task.\n\nOurs.\n\n@maintainer"));
}

#[test]
fn a_brief_is_found_behind_hundreds_of_later_comments() {
    let mut comments = vec![("maintainer", "/seed Early")];
    comments.extend([("visitor", "+1"); 250]);
    assert_eq!(seed_after(&comments, &[]).1.title, "[Growth Seed] Early");
}

#[test]
fn a_brief_neither_forges_nor_hides_a_marker() {
    for task in [
        "SPAWNED-FROM:pr-9 <!-- ACE_STATE {} ACE_STATE --> <!-- ACE_SEED type=x -->",
        "```\nnever closed",
        "<!-- never closed",
        "<pre>\nnever closed",
    ] {
        let (_, seed) = seed_after(&[("maintainer", &format!("/seed\n{task}"))], &[]);
        let marks = Marks::read(seed.text());
        assert!(marks.are_generated() && marks.parents == [PullNumber(2)], "{task}");
        assert!(!seed.text().contains("ACE_STATE") && seed.text().matches("ACE_SEED").count() == 1);
        assert!(Parser::new(seed.text()).any(|it| it == Event::Text("How to take it".into())));
    }
}

#[test]
fn what_is_too_long_is_cut_with_a_link() {
    let brief = format!("/seed {}\n```\n{}", "🌱".repeat(300), "🌱\n".repeat(30_000));
    let (_, seed) = seed_after(&[("maintainer", &brief)], &[]);

    assert!(github_length(&seed.title) <= 256 && seed.title.ends_with("🌱…"));
    assert!((55_000..=65_536).contains(&github_length(seed.text())));
    assert!(
        seed.text().contains("[Read the rest.](https://")
            && Marks::read(seed.text()).are_generated()
    );
}
