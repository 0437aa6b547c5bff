//! A preview takes its inputs from ACE's step.

use ace_growth::fixture::Trial;
use ace_growth::host::inputs::Input;
use ace_growth::preview::{InputValues, Options, Preview, WorkflowText};
use ace_growth::report::Outcome;
use ace_growth::run::Caller;
use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::story::{NOON, codes};

fn workflow(with: &str) -> String {
    format!(
        "concurrency: ace-community-growth\njobs:\n  books:\n    steps:\n      - uses: actions/checkout@v5\n\
         \x20     - uses: OWNER/ace-growth@main\n        with:\n          {}\n",
        with.replace('\n', "\n          ")
    )
}

/// Plans a repository with one parent under `yaml`.
fn plan(yaml: &str, in_fixture: &Value, flags: &[(Input, &str)]) -> Outcome {
    let parent = json!({
        "number": 2, "labels": ["growth:spawn"], "pull_request": { "merged_at": "2027-01-01T00:00:00Z" }
    });
    let repository = json!({ "protected": true, "workflow": yaml });
    let fixture = json!({ "inputs": in_fixture, "repository": repository, "issues": [parent] });
    let inputs = flags.iter().map(|&(input, text)| (input, text.into())).collect();
    let options = Options { inputs, workflow_path: Some("ace.yml".into()), ..Options::default() };
    Trial::plan(fixture.to_string().as_bytes(), options, NOON).outcome
}

fn said(outcome: &Outcome) -> String {
    outcome.report.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

fn files(files: &[(&str, &str)]) -> Vec<WorkflowText> {
    files
        .iter()
        .map(|&(path, text)| WorkflowText { path: path.into(), text: text.into() })
        .collect()
}

#[test]
fn flags_stand_over_the_fixture_and_the_fixture_over_the_step() {
    let yaml = workflow("Actuation-Enabled: True\nseed-title: From the step\nspawn-since: ~");
    let title = |in_fixture, flags| {
        let report = plan(&yaml, &in_fixture, flags).report;
        assert_eq!(codes(&report), [""; 0]);
        report.writes.last().unwrap().title.clone().unwrap()
    };
    let in_fixture = json!({ "seed-title": "From the fixture" });

    assert_eq!(title(json!({}), &[]), "From the step");
    assert_eq!(title(in_fixture.clone(), &[]), "From the fixture");
    assert_eq!(title(in_fixture, &[(Input::SeedTitle, "From a flag")]), "From a flag");
}

#[test]
fn an_expression_is_named_as_unknown_until_a_flag_supplies_it() {
    let yaml = workflow("actuation-enabled: ${{ vars.ON }}\ngithub-token: ${{ secrets.APP }}");

    assert_snapshot!(said(&plan(&yaml, &json!({}), &[])), @"
    notice[input-unknown] `ace.yml:8`: input `actuation-enabled` is unknown, because only GitHub can work out `${{ vars.ON }}`; this plan uses its default
      help: give its value with `--actuation-enabled VALUE`, or under `inputs` in a fixture or in `plan()`
    ");
    assert_eq!(said(&plan(&yaml, &json!({}), &[(Input::ActuationEnabled, "true")])), "");
}

#[test]
fn what_the_action_would_reject_or_ignore_is_reported_at_its_line() {
    let bad = plan(&workflow("review-capacity: lots\nseed-labels: [a, b]"), &json!({}), &[]);
    let misspelt = plan(&workflow("spawn_since: 2027-01-01"), &json!({}), &[]);

    assert_eq!((bad.exit_code, misspelt.exit_code), (2, 0));
    assert_snapshot!(format!("{}\n{}", said(&bad), said(&misspelt)), @"
    error[input-invalid] `ace.yml:8`: input `review-capacity` cannot be `lots`
      help: write a number above zero, with a point for decimals
    error[input-invalid] `ace.yml:9`: input `seed-labels` cannot be a list or an object
      help: write text, a number, `true` or `false`; separate several labels with commas
    warning[input-ignored] `ace.yml:8`: ACE has no input `spawn_since`, so a run ignores it
      help: correct its name or remove it; `ace-growth --help` lists the inputs
    ");
}

#[test]
fn the_text_shows_each_new_seed_and_passes_no_escape_to_the_terminal() {
    let yaml = workflow("actuation-enabled: true\nseed-body: \"Try #{{number}}.\\n\\n\\e[2J\"");

    let Outcome { text, report, log, .. } = plan(&yaml, &json!({}), &[]);

    let heading = "The seed for #2:\n  | Title: [Growth Seed] Reproduce or extend PR #2\n  \
                   | Labels: growth-seed, help wanted\n  |\n";
    let (_, shown) = text.split_once(heading).unwrap();
    let shown: Vec<_> = shown.lines().map(|line| line["  |".len()..].trim_start()).collect();
    let posted = report.writes.last().unwrap().body.as_ref().unwrap();
    assert!(posted.contains("Try #2.\n\n\u{1b}[2J"), "{posted}");
    assert_eq!(shown, posted.replace('\u{1b}', "\u{fffd}").lines().collect::<Vec<_>>());
    assert!(!log.concat().contains("Try #2."));
}

#[test]
fn the_guard_judges_the_job_that_holds_the_step() {
    let yaml =
        workflow("").replace("    steps:", "    strategy: {matrix: {os: [a, b]}}\n    steps:");
    assert_eq!(codes(&plan(&yaml, &json!({}), &[]).report), ["workflow-matrix"]);
}

#[test]
fn without_a_step_the_defaults_are_planned() {
    let yaml = "concurrency: ace-community-growth\njobs: {growth: {steps: [{uses: ./}]}}";
    let report = plan(yaml, &json!({}), &[]).report;
    assert_eq!((codes(&report), report.ledger.is_some()), (vec!["step-not-found"], true));
}

#[test]
fn a_step_that_writes_is_chosen_over_a_dry_run_and_a_rival_is_named() {
    let [trial, real] = ["dry-run: true", "review-capacity: 3"].map(workflow);
    let all =
        files(&[("a.yml", "not: [yaml"), ("b.yml", &trial), ("c.yml", &real), ("d.yml", &real)]);

    let preview = Preview::among(&all[..3], &InputValues::new()).unwrap();
    assert!(matches!(preview.caller, Caller::Previewed(workflow, _) if workflow.path == "c.yml"));
    assert!(!preview.config.dry_run && preview.caveats.is_empty());

    let caveats = Preview::among(&all, &InputValues::new()).unwrap().caveats;
    assert_snapshot!(caveats[0].message, @"several steps run ACE, and this plan is the first's: `c.yml:6`, `d.yml:6`");
}

#[test]
fn a_reusable_workflow_gives_the_inputs_and_its_caller_is_judged() {
    let called = format!("on: {{workflow_call: {{}}}}\n{}", workflow("full-scan: true"));
    let all = files(&[("called.yml", &called), ("caller.yml", "jobs: {a: {uses: ./called.yml}}")]);

    let preview = Preview::among(&all, &InputValues::new()).unwrap();
    assert!(
        matches!(preview.caller, Caller::Previewed(workflow, _) if workflow.path == "caller.yml")
    );
    assert!(preview.config.full_scan);

    let alone = plan(&called.replace("concurrency:", "name:"), &json!({}), &[]);
    assert_eq!((codes(&alone.report), alone.exit_code), (vec!["workflow-unchecked"], 0));
}
