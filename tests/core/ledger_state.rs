//! The state block: what opens, what is refused, and what is kept.

use ace_growth::fixture::Repo;
use ace_growth::model::Duration;
use insta::assert_snapshot;
use serde_json::json;

use crate::story::*;

const STATE: &str = r#"{"version": 1, "updated_at": "2027-01-02T12:00:00.000Z", "credit": 5,
"review_load": 0, "total_events": 3, "counts": {}}"#;

#[track_caller]
fn fault(mut repo: Repo) -> String {
    let report = repo.tick();
    assert_eq!(codes(&report), ["ledger-invalid"]);
    assert!(!repo.has_written());
    report.diagnostics[0].message.clone()
}

#[test]
fn an_invalid_field_is_a_fault_that_names_it() {
    let faults = [
        json!({ "version": 2 }),
        json!({ "version": "1" }),
        json!({ "updated_at": "2027-01-02T11:00:00Z" }),
        json!({ "updated_at": "2027-01-02T11:00:00.000+00:00" }),
        json!({ "updated_at": NOON + MINUTE * 5 + Duration::from_millis(1) }),
        json!({ "credit": -4 }),
        json!({ "credit": "4" }),
        json!({ "review_load": null }),
        json!({ "total_events": 1.5 }),
        json!({ "total_events": 1_u64 << 53 }),
        json!({ "counts": [] }),
        json!({ "counts": { "push:main": -1 } }),
        json!({ "counts": { "Push": 1 } }),
        json!({ "counts": { "": 1 } }),
        json!({ "counts": { "x".repeat(65): 1 } }),
    ];
    assert_snapshot!(faults.map(|fields| fault(inline_repo(&fields))).join("\n"));
}

#[test]
fn a_missing_broken_or_doubled_block_is_a_fault() {
    let block = format!("<!-- ACE_STATE\n{STATE}\nACE_STATE -->");
    let bodies = [
        "Someone cleared this.".to_owned(),
        block.replace("ACE_STATE", "ACE_OTHER"),
        block.replace("\"credit\": 5,", ""),
        block.replace('5', "1e999"),
        block.replace("5,", "5"),
        block.replace("-->", ""),
        format!("{block}\n\n{block}"),
    ];
    assert_snapshot!(bodies.map(|body| fault(repo_with_ledger(&body))).join("\n"));
}

#[test]
fn a_block_opens_however_it_was_saved() {
    for body in [
        format!("<!-- ACE_STATE\n{STATE}\nACE_STATE -->\n").replace('\n', "\r\n"),
        format!("<!--ACE_STATE{STATE}ACE_STATE-->"),
        format!("  <!--  ace_state \t\n\n {STATE} \n  Ace_State  --> \n\n"),
        format!("Never edit the `<!-- ACE_STATE` block.\n<!-- ACE_STATE\n{STATE}\nACE_STATE -->"),
    ] {
        let mut repo = repo_with_ledger(&body);
        assert!(!repo.tick().has_failed(), "{body:?}");
        assert_eq!(
            (&repo.state()["credit"], &repo.state()["total_events"]),
            (&json!(5.0), &json!(3))
        );
    }
}

#[test]
fn what_javascript_takes_for_valid_is_valid() {
    let mut repo = inline_repo(&json!({
        "version": 1.0, "total_events": 1e3, "review_load_components": null,
        "updated_at": NOON + MINUTE * 5, "counts": { "x".repeat(64): 0, "a-b_c:9": 2.0 },
    }));

    assert!(!repo.tick().has_failed());
    assert_eq!(repo.state()["updated_at"], json!(NOON + MINUTE * 5));
    assert_eq!((repo.count("a-b_c:9"), &repo.state()["total_events"]), (2, &json!(1000)));
}

#[test]
fn unknown_keys_are_kept_to_the_digit_and_cannot_end_the_comment() {
    let extra = r#"{"big": 12345678901234567890123, "note": "<!-- ACE_STATE { ACE_STATE -->", "#;
    let mut repo = repo_with_ledger(&format!(
        "<!-- ACE_STATE\n{}\nACE_STATE -->",
        STATE.replacen('{', extra, 1)
    ));

    repo.tick();
    repo.tick_after(DAY);

    assert!(repo.state_text().contains("\"big\": 12345678901234567890123"));
    assert!(!repo.state_text().contains(['<', '>']));
    assert_eq!(repo.state()["note"], "<!-- ACE_STATE { ACE_STATE -->");
}

/// What this release stores. Later ones must go on reading it without a sweep or a recount.
#[test]
fn the_stored_form_of_version_one_is_read_whole() {
    let stored = include_str!("stored/recovery-v1.json").trim();
    let mut repo =
        repo_with_ledger(&format!("<!-- ace-growth: -->\n<!-- ACE_STATE\n{stored}\nACE_STATE -->"));
    repo.wait(HOUR * 2);
    repo.settings.stars = 4;

    repo.tick();

    let (old, new) = (serde_json::from_str::<serde_json::Value>(stored).unwrap(), repo.state());
    assert_eq!((repo.count("watch:star"), repo.count("push:main")), (4, 2));
    assert_eq!(new["recovery"]["counted"]["events"], "m:2@1798894800");
    assert!(new["recovery"]["history"].as_str().unwrap().starts_with("2027-01-01:1.00:0.00 "));
    for path in ["/creating_after", "/read/swept_at", "/counted/floor", "/seeds"] {
        assert_eq!(new["recovery"].pointer(path), old["recovery"].pointer(path), "{path}");
    }
}
