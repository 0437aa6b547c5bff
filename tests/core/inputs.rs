//! Inputs as people type them.

use ace_growth::diagnostic::Diagnostic;
use ace_growth::host::inputs::{self, Input};
use ace_growth::report::Report;
use ace_growth::run::Config;
use insta::assert_snapshot;

use crate::story::*;

fn parse(inputs: &[(Input, &str)]) -> Result<Config, Vec<Diagnostic>> {
    inputs::parse(&inputs.iter().map(|&(input, text)| (input, text.into())).collect())
}

#[test]
fn other_ways_of_typing_a_value_mean_the_same() {
    for (input, clean, typed) in [
        (Input::DryRun, "true", " True\r\n"),
        (Input::FullScan, "false", ""),
        (Input::SpawnSince, "2027-01-02", "2027/1/2"),
        (Input::SpawnSince, "2027-01-02", "2027-01-02T01:00:00+01:00"),
        (Input::ReviewCapacity, "8", ""),
        (Input::SeedLabels, "a, b c", "- a\r\n- \"b c\"\r\n\r\nA,Growth-Seed,"),
        (Input::SeedTitle, "On {{number}} now", "On {{ NUMBER }}\n  now\n"),
        (Input::SeedBody, "a\n{{url}}", "a\r\n{{ url }}\r\n"),
    ] {
        assert_eq!(
            parse(&[(input, typed)]).unwrap(),
            parse(&[(input, clean)]).unwrap(),
            "{typed:?}"
        );
    }
}

#[test]
fn each_bad_value_names_its_cause_and_remedy() {
    let long = "x".repeat(257);
    let refusals = [
        (Input::DryRun, "yes"),
        (Input::SpawnSince, "01/02/2027"),
        (Input::SpawnSince, "2027-02-30"),
        (Input::ReviewCapacity, "0"),
        (Input::ReviewCapacity, "8,5"),
        (Input::ReviewCapacity, "inf"),
        (Input::SeedLabels, "ok, ACE:Ledger"),
        (Input::SeedLabels, "[a, b]"),
        (Input::SeedLabels, &long[..51]),
        (Input::SeedTitle, "{{title}}"),
        (Input::SeedTitle, "{{number"),
        (Input::SeedTitle, &long),
        (Input::SeedBody, "spawned-from:pr-7"),
        (Input::SeedBody, "spawned-from:pr-{{number}}0"),
        (Input::SeedBody, "<!-- ACE_STATE {} ACE_STATE -->"),
        (Input::SeedBody, "```\nnever closed"),
        (Input::FullScan, "`<b>\n::error::x ##[error]y"),
    ];
    assert_snapshot!(
        refusals.map(|input| Report::from(parse(&[input]).unwrap_err()).to_string()).join("\n")
    );
}

#[test]
fn all_bad_inputs_are_reported_together() {
    let problems =
        parse(&[(Input::DryRun, "?"), (Input::SeedTitle, "{{?}}"), (Input::SpawnSince, "?")]);
    assert_eq!(codes(&Report::from(problems.unwrap_err())), ["input-invalid"; 3]);
}

#[test]
fn a_template_gets_the_reference_and_both_markers() {
    let mut repo = settled_repo();
    repo.merge_parent();
    let inputs = [
        (Input::SeedTitle, "After {{number}}"),
        (Input::SeedBody, "See {{url}}"),
        (Input::SeedLabels, ""),
    ];

    repo.tick_with(&inputs);

    let seed = repo.item(3).unwrap();
    assert_eq!((seed.title.as_str(), seed.label_names().count()), ("After 2", 1));
    assert!(seed.text().starts_with("See https://github.com/example/project/pull/2\n"));
    assert_eq!(repo.tick_after(HOUR).backlog(), []);
    assert_eq!(repo.seeds_of(2), [3]);
}

#[test]
fn only_real_front_matter_and_real_lists_are_refused() {
    for (input, text, is_valid) in [
        (Input::SeedBody, "---\r\nname: Seed\r\n---\r\nText", false),
        (Input::SeedBody, "---\nA rule, then: text\n---", true),
        (Input::SeedBody, "---\nname: Seed", true),
        (Input::SeedBody, "Title\nname: Seed\n---", true),
        (Input::SeedBody, "`\\{{.Id}}`", true),
        (Input::SeedLabels, "[starter]", true),
        (Input::SeedLabels, "[starter], [easy]", true),
        (Input::SeedLabels, "[\"starter\"]", false),
        (Input::SeedLabels, "[]", false),
        (Input::MaxOpenSeeds, " 3 ", true),
        (Input::MaxOpenSeeds, "0", false),
        (Input::MaxOpenSeeds, "2.5", false),
    ] {
        assert_eq!(parse(&[(input, text)]).is_ok(), is_valid, "{text:?}");
    }
}
