//! What counts as a marker, and what only looks like one.

use ace_growth::model::{Marks, SeedMarker};

#[test]
fn a_seed_marker_is_a_comment_whose_first_word_is_ace_seed() {
    for body in [
        "<!-- ACE_SEED -->",
        "<!--ACE_SEED-->",
        "<!--\r\n\tace_seed\r\n  type=explain\r\n-->",
        "\u{feff}<!-- Ace_Seed\n\ntype=explain -->",
        "<!--\u{a0}ACE_SEED: explain -->",
        "Text before <!-- ACE_SEED type=x --> and after",
        "<!-- a note --> <!-- ACE_SEED -->",
        "- a list\n  <!-- ACE_SEED -->",
        "> a quote\n\n<!-- ACE_SEED -->",
        "```\ncode\n```\n<!-- ACE_SEED -->",
        "<details>\n<!-- ACE_SEED -->\n</details>",
    ] {
        assert_eq!(Marks::read(body).seed, Some(SeedMarker::Written), "{body:?}");
    }
}

#[test]
fn code_quotes_and_other_words_are_no_marker() {
    for body in [
        "ACE_SEED",
        "<!-- ACE_SEEDLING -->",
        "<!-- ACE_SEED_2 -->",
        "<!-- not ACE_SEED -->",
        "<!-- ACE_SEED never closed",
        "`<!-- ACE_SEED -->`",
        "``a ` <!-- ACE_SEED -->``",
        "```html\r\n<!-- ACE_SEED -->\r\n```",
        "~~~\n<!-- ACE_SEED -->",
        "    <!-- ACE_SEED -->",
        "> <!-- ACE_SEED -->",
        "> > deep\n>\n> <!-- ACE_SEED -->",
        "> a quote\nthat goes on <!-- ACE_SEED -->",
        "\\<!-- ACE_SEED -->",
    ] {
        assert_eq!(Marks::read(body).seed, None, "{body:?}");
    }
}

#[test]
fn a_parent_marker_is_a_whole_number_anywhere_in_the_body() {
    let body = "`spawned-from:pr-123`, SPAWNED-FROM: PR-7. spawned-from:pr-7\n\
                spawned-from:pr- spawned-from:pr-99999999999 spawned-from:issue-5";
    let parents: Vec<_> = Marks::read(body).parents.iter().map(|parent| parent.0).collect();
    assert_eq!(parents, [7, 123]);
}

#[test]
fn a_strangers_body_is_skimmed_with_the_same_result_for_the_usual_forms() {
    for body in [
        "<!-- ACE_SEED -->",
        "text <!--\r\n ace_seed cohort=automatic\r\n--> spawned-from:pr-7",
        "`code` <!-- ACE_SEED -->",
        "```\ncode\n```\n<!-- ACE_SEED -->",
        "`<!-- ACE_SEED -->`",
        "~~~\n<!-- ACE_SEED -->",
        "```html\n<!-- ACE_SEED -->\n```",
        "    <!-- ACE_SEED -->",
        "\t<!-- ACE_SEED -->",
        "> <!-- ACE_SEED -->",
    ] {
        assert_eq!(Marks::skim(body), Marks::read(body), "{body:?}");
    }
}
