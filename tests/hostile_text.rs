//! Anyone can write an issue's body, so its readers are fuzzed and tried on the worst text known.
//!
//! `PROPTEST_CASES=1000000 cargo test --profile soak --test hostile_text` fuzzes for longer, and
//! `-- --ignored --nocapture` prints how the time grows with the size.

#[path = "story/mod.rs"]
mod story;

use std::time::Instant;

use ace_growth::fixture::{Options, Trial};
use ace_growth::model::Workflow;
use ace_growth::model::{Activity, Marks};
use ace_growth::run::Caller;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use story::*;

const MARKDOWN: &[&str] = &[
    "<!--",
    "-->",
    "ACE_SEED",
    "ACE_STATE",
    "<!-- ace-growth:",
    "spawned-from:",
    "pr-",
    "7",
    "`",
    "```",
    ">",
    "- ",
    "[",
    "](",
    "*",
    "_",
    "<",
    "<a ",
    "\\",
    "&",
    "#",
    " ",
    "    ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "{",
    "}",
    "\"",
    "é",
    "🌱",
    "\u{feff}",
    "\0",
];
const JSON: &[&str] = &[
    "{",
    "}",
    "[",
    "]",
    ":",
    ",",
    "\"",
    "\"issues\"",
    "\"number\"",
    "\"now\"",
    "\"labels\"",
    "1",
    "-",
    "e9",
    "null",
    "\\",
    "\\ud83d",
    "é",
    "\n",
    "\r\n",
    " ",
    "{\"number\":1}",
];
const YAML: &[&str] = &[
    "jobs:",
    "growth:",
    "concurrency:",
    "strategy:",
    "matrix:",
    "<<:",
    " ",
    "  ",
    "\n",
    "- ",
    "[",
    "]",
    "{",
    "}",
    ",",
    "&a ",
    "*a",
    "? ",
    "|",
    "'",
    "---",
    "...",
    "!",
    "!a",
    "!<a>",
    "%",
    ">",
    "\"",
    "\\",
    ": ",
    "\t",
    "\r",
    "\u{85}",
    "\u{feff}",
    "x",
    "é",
];

fn text_of(pieces: &'static [&str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => prop::sample::select(pieces).prop_map(str::to_owned), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_text_makes_a_marker_out_of_a_code_block(text in text_of(MARKDOWN)) {
        let fenced = format!("{0}\n{text}\n{0}", "~".repeat(40));
        prop_assert_eq!(Marks::read(&fenced).seed, None);
        let has_marker = Marks::read(&format!("{MARKER}\n\n{text}")).seed.is_some();
        prop_assert!(has_marker);
    }

    #[test]
    fn a_damaged_ledger_is_refused_or_goes_on(text in text_of(MARKDOWN), at: prop::sample::Index, cut in 0..3_usize) {
        let mut repo = settled_repo();
        repo.edit_ledger(|body| {
            let start = body.floor_char_boundary(at.index(body.len()));
            [&body[..start], &text, &body[body.ceil_char_boundary(start + cut)..]].concat()
        });

        let report = repo.run_on(Activity::Dispatch);

        if report.has_failed() {
            prop_assert_eq!((codes(&report), repo.has_written()), (vec!["ledger-invalid"], false));
        } else {
            prop_assert!(!repo.tick().has_failed());
        }
    }

    #[test]
    fn any_string_survives_under_an_unknown_key(text in text_of(MARKDOWN)) {
        let mut repo = inline_repo(&json!({ "note": text }));
        repo.tick();
        prop_assert_eq!(&repo.state()["note"], &json!(text));
    }

    #[test]
    fn any_fixture_gets_a_plan_or_an_error(text in text_of(JSON)) {
        let outcome = Trial::plan(text.as_bytes(), Options::default(), NOON).outcome;
        prop_assert_ne!(outcome.is_bad_input, outcome.report.ledger.is_some());
    }

    #[test]
    fn no_workflow_passes_without_the_group(text in text_of(YAML)) {
        let mut repo = new_repo();
        repo.settings.workflow = Some(text);
        let mut job = repo.job(Activity::None, &[]);
        job.caller = Caller::Workflow(Workflow { path: "a.yml".into(), revision: "a1".into(), job_id: "growth".into() });
        prop_assert!(codes(&repo.perform(&job))[0].starts_with("workflow-"));
    }
}

/// Repeated, each of these is the worst case of some Markdown or delimiter scanner.
const HOSTILE: &[&str] = &[
    "<!--",
    "a <!--",
    "<!-- ",
    "<!-- ACE_STATE ",
    "<!-- ACE_STATE {",
    "<!-- ACE_STATE {\"a\":",
    "<!-- ace_seedling -->",
    "spawned-from:",
    "spawned-from:pr-1",
    "spawned-from: ",
    " ",
    "\n",
    ">",
    "> ",
    "- ",
    "[",
    "[a](",
    "[a](<",
    "![[]()",
    "[a]: b\n[a]",
    "*a ",
    "*a_ ",
    "a**b*",
    "`",
    "`a``",
    "<a ",
    "a <?",
    "a <![CDATA[",
    "a <!A",
    "&#",
    "\\",
    "#",
    "1",
];

/// Has both readers go through `bytes` of `unit`, which holds neither a seed nor a state.
fn read_hostile(unit: &str, bytes: usize) {
    let body = format!("ace_seed\n\n{}", unit.repeat(bytes / unit.len()));
    assert_eq!(Marks::read(&body).seed, None, "{unit:?}");
    assert_eq!(codes(&repo_with_ledger(&body).tick()), ["ledger-invalid"], "{unit:?}");
}

#[test]
fn both_readers_get_through_256_kb_of_hostile_text() {
    for unit in HOSTILE {
        read_hostile(unit, 256 << 10);
    }
}

#[test]
#[ignore = "a measurement, not a check"]
fn time_at_256_kb_against_32_kb() {
    for unit in HOSTILE {
        let [small, large] = [32, 256].map(|kilobytes| {
            let timed = |_| {
                let start = Instant::now();
                read_hostile(unit, kilobytes << 10);
                start.elapsed()
            };
            (0..3).map(timed).min().unwrap()
        });
        println!("{:5.1}x for 8x the text, {large:.1?}: {unit:?}", large.div_duration_f64(small));
    }
}
