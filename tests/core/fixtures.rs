//! Fixtures as people make them.

use std::fs;

use ace_growth::fixture::{Comments, Fixture, Options, Trial};
use ace_growth::host::inputs::Input;
use ace_growth::model::DAY;
use insta::assert_snapshot;

use crate::story::NOON;

fn plan(text: &str) -> String {
    let options = Options { protected: Some(true), ..Options::default() };
    Trial::plan(text.as_bytes(), options, NOON).outcome.text
}

fn gallery() -> Vec<(String, Vec<u8>)> {
    let files = fs::read_dir("tests/fixtures").unwrap().map(|entry| entry.unwrap().path());
    let mut fixtures: Vec<_> = files
        .map(|path| (path.file_stem().unwrap().display().to_string(), fs::read(path).unwrap()))
        .collect();
    fixtures.sort();
    fixtures
}

#[test]
fn each_fixture_has_its_plan() {
    let plans = gallery().into_iter().map(|(name, bytes)| {
        format!("==== {name}\n{}", Trial::plan(&bytes, Options::default(), NOON).outcome.report)
    });
    assert_snapshot!(plans.collect::<Vec<_>>().join("\n\n"));
}

#[test]
fn each_fixture_converges_when_applied() {
    for (name, mut bytes) in gallery() {
        for _ in 0..2 {
            bytes = Trial::apply(&bytes, Options::default(), NOON).fixture.unwrap().into_bytes();
        }
        let outcome = Trial::plan(&bytes, Options::default(), NOON).outcome;
        assert!(
            !outcome.is_bad_input && outcome.report.writes.is_empty(),
            "{name}: {}",
            outcome.text
        );
    }
}

#[test]
fn a_listing_plans_the_same_however_it_was_saved() {
    let seed = r#"{"number": 1, "author_association": "OWNER", "body": "<!-- ACE_SEED -->"}"#;
    let parent = r#"{"number": 2, "url": "u", "title": "t", "labels": [{"id": 1, "name": "growth:spawn"}],
        "user": null, "draft": null, "pull_request": {"url": "u", "merged_at": "2027-01-01T00:00:00Z"}}"#;
    let clean = plan(&format!(r#"{{"issues": [{seed}, {parent}]}}"#));
    assert!(clean.contains("label #1") && clean.contains("Waiting for the gate to open: #2"));

    for listing in [
        format!("[{parent}, {seed}]"),
        format!("[[{parent}], [{seed}], []]"),
        format!("[{parent}][{parent}, {seed}]\n"),
        format!("\u{feff}[\n{parent},\n{seed}\n]\n").replace('\n', "\r\n"),
        format!(r#"{{"issues": [[{parent}], [{seed}]]}}"#),
    ] {
        assert_eq!(plan(&listing), clean, "{listing}");
    }
}

#[test]
fn a_mistake_is_reported_at_its_line_with_its_path() {
    let mistakes = [
        "",
        "{\n  \"now\": \"2027-01-02T12:00:00Z\",\n}",
        "{} {}",
        "42",
        r#"{"isues": []}"#,
        r#"{"description": "é€", "now": "yesterday"}"#,
        r#"{"issues": [{"created_at": "2027-01-02T12:00:00", "number": 1}]}"#,
        r#"{"issues": [{"created_at": 5, "number": 1}]}"#,
        "{\r\n\"repository\": {\r\n\"protcted\": true}}",
        r#"{"repository": {"stars": -12}}"#,
        r#"{"repository": {"name": "a b"}}"#,
        r#"{"inputs": {"dry_run": true}}"#,
        r#"{"inputs": {"dry-run": 1}}"#,
        r#"{"trigger": {"event": "star"}}"#,
        r#"{"trigger": {"payload": {"issue": {}}}}"#,
        r#"{"issues": [{"number": 1}, {"title": "x"}]}"#,
        r#"{"issues": [{"number": 1}, {"number": 1}]}"#,
        r#"{"issues": [{"number": 0}]}"#,
        r#"{"issues": [{"number": 1, "title": 55}]}"#,
        r#"{"issues": [{"number": 1, "lables": []}]}"#,
        r#"{"issues": [{"number": 1, "pull_request": {"mergedAt": null}}]}"#,
        r#"[{"number": 1, "url": "u", "merged_at": null}]"#,
        r#"[{"number": 1}][{"number": 2, "labels": [3]}]"#,
        "{\"issues\": [{\n\"number\": 1,\n\"lables\": [],\n\"title\": \"x\"\n}]}",
        "{\"issues\": [[{\"number\": 7}],\n[{\"number\": 8},\n{\"number\": 7}]]}",
        r#"{"issues": [{"number": 1, "comments": [{"bdoy": "/seed"}]}]}"#,
        r#"{"issues": [{"number": 1, "state": "merged"}]}"#,
        r#"{"issues": [{"number": 1, "state": 1}]}"#,
        r#"{"issues": [{"number": "1"}]}"#,
        r#"{"issues": [{"number": 1, "number": 2}]}"#,
        r#"{"issues": [{"number": 1, "labels": "bug"}]}"#,
        r#"{"inputs": {"seed-labels": ["a", "b"]}}"#,
        r#"{"inputs": {"colour": "red"}}"#,
        r#"{"trigger": {"payload": {"issue": {"number": true}}}}"#,
        r#"{"repository": {"protected": "yes"}}"#,
        "[{\"number\": 1,\n\"closed_at\": \"today\"\n}]",
        r#"[{"closed_at": "today", "number": 1}]"#,
        "{'now': 1}",
        "```json\n{}\n```",
        "{\n  // A note\n}",
        "{\"description\": \"unclosed\n}",
        r#"{"description": unquoted}"#,
        r#"{"description": "a" "now": null}"#,
        r#"{"issues": [{"number": 1}"#,
        r#"[{"number": 1, "repository_url": "/repos/a/b"}, {"number": 1, "repository_url": "/repos/a/c"}]"#,
    ];
    let first_lines = mistakes.map(|text| plan(text).lines().next().unwrap().to_owned());
    assert_snapshot!(first_lines.join("\n"));
}

#[test]
fn utf16_plans_as_utf8_does_and_other_bytes_are_named_as_the_cause() {
    let text = r#"{"inputs": {"actuation-enabled": true, "seed-title": "Café 🌱"}, "repository": {"protected": true},
        "issues": [{"number": 2, "labels": ["growth:spawn"], "pull_request": {"merged_at": "2027-01-01T00:00:00Z"}}]}"#;
    let report = |bytes: &[u8]| Trial::plan(bytes, Options::default(), NOON).outcome.report;
    let clean = report(text.as_bytes());
    assert_eq!(clean.writes.last().unwrap().title.as_deref(), Some("Café 🌱"));

    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(report(&bytes), clean);
    }
    assert!(report(b"[\"caf\xe9\"]").diagnostics[0].message.contains("neither UTF-8"));
}

#[test]
fn a_listing_names_its_repository_and_server_and_plans_the_same_once_downloaded() {
    let parent = |labels: &str| {
        format!(
            r#"{{"repository_url": "https://git.example/api/v3/repos/acme/tools", "number": 2,
            "assignee": null, "title": null, "labels": {labels}, "pull_request": {{"merged_at": "2027-01-01T00:00:00Z"}}}}"#
        )
    };
    let listing = format!("[{}][{}]", parent("null"), parent(r#"["growth:spawn"]"#));
    let inputs =
        [(Input::ActuationEnabled, true.into()), (Input::SeedBody, "{{url}}".into())].into();
    let options = Options { inputs, protected: Some(true), ..Options::default() };

    let report = Trial::plan(listing.as_bytes(), options.clone(), NOON).outcome.report;
    let baked = Trial::bake(listing.as_bytes(), options, NOON).unwrap();
    let reopened = Trial::plan(baked.as_bytes(), Options::default(), NOON + DAY).outcome.report;

    let seed = report.writes.last().unwrap().body.as_ref().unwrap();
    assert!(seed.contains("https://git.example/acme/tools/pull/2"), "{seed}");
    assert_eq!(reopened, report);
}

#[test]
fn threads_and_closers_survive_being_written_out() {
    let text = r#"{"issues": [
        {"number": 1, "url": "u", "comments": 2, "assignees": null, "state_reason": null},
        {"number": 2, "state_reason": "completed", "assignees": [{"login": "a"}],
         "assigned_at": "2027-01-01T00:00:00Z", "closing_pull_requests": [3], "closed_by_commit": true,
         "comments": [{"body": "Mine", "user": {"login": "b", "type": "Bot"}, "minimized": true}]},
        {"number": 3, "reviews": [{"user": null, "submitted_at": "2027-01-01T00:00:00Z"}]}]}"#;
    let baked = Trial::bake(text.as_bytes(), Options::default(), NOON).unwrap();
    let [listed, seed, pull] =
        &Fixture::open(baked.as_bytes(), Options::default()).unwrap().issues[..]
    else {
        panic!("three items were written: {baked}")
    };

    assert!(listed.is_from_listing() && matches!(listed.comments, Comments::Count(2)));
    assert!(!seed.is_from_listing() && seed.closed_by_commit && seed.assigned_at.is_some());
    assert_eq!(seed.state_reason.as_deref(), Some("completed"));
    assert_eq!((&seed.assignees[0].login[..], &seed.closing_pull_requests), ("a", &Some(vec![3])));
    let Comments::Listed(comments) = &seed.comments else { panic!("the texts were lost") };
    assert!(comments[0].minimized && comments[0].user.as_ref().unwrap().kind.is_some());
    assert_eq!(pull.reviews[0].created_at, seed.assigned_at);
}
