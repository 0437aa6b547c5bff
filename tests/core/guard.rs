//! The guard on the calling workflow.

use ace_growth::host::inputs::Input;
use ace_growth::model::Activity;
use ace_growth::report::Report;
use ace_growth::run::job::{Caller, Workflow};
use insta::assert_snapshot;

use crate::story::*;

const GROUP: &str = "concurrency: ace-community-growth";
const STEPS: &str = "steps: [{uses: OWNER/ace-growth@main}]";

fn run_under(yaml: Option<&str>, inputs: &[(Input, &str)]) -> Report {
    let mut repo = new_repo();
    repo.settings.workflow = yaml.map(str::to_owned);
    let mut job = repo.job(Activity::None, inputs);
    job.caller = Caller::Workflow(Workflow {
        path: "ace.yml".into(),
        revision: "a1".into(),
        job_id: "growth".into(),
    });
    let report = repo.perform(&job);
    assert_eq!(repo.has_written(), !report.has_failed() && !report.dry_run);
    report
}

fn verdict(yaml: &str) -> Vec<&'static str> {
    codes(&run_under(Some(yaml), &[]))
}

fn workflow(top: &str, job: &str) -> String {
    format!("{top}\njobs:\n  growth:\n    {job}\n    {STEPS}\n")
}

fn matrix_verdict(matrix: &str) -> Vec<&'static str> {
    verdict(&workflow(GROUP, &format!("strategy: {{matrix: {matrix}}}")))
}

#[test]
fn every_valid_spelling_passes() {
    let long = "concurrency:\n  group: ace-community-growth\n  cancel-in-progress: false";
    for yaml in [
        include_str!("../../docs/ace-community-growth.yml").to_owned(),
        workflow(GROUP, ""),
        workflow("", GROUP),
        workflow("concurrency: other", GROUP),
        workflow(GROUP, "concurrency: other"),
        workflow("concurrency: {group: 'ACE-Community-Growth', queue: max, new-key: [1]}", ""),
        workflow(
            "Concurrency: {Group: \"${{ 'ace-community-growth' }}\", cancel-in-progress: '${{false}}'}",
            "",
        ),
        workflow("concurrency:\n  group: >\n    ace-community-growth\n  cancel-in-progress:", ""),
        workflow(
            "env: {G: &g ace-community-growth}\nconcurrency: {group: *g, cancel-in-progress: False}",
            "",
        ),
        workflow("x: &c {group: ace-community-growth}\nconcurrency: {<<: *c}", ""),
        workflow("x: &c {group: ace-community-growth}\nconcurrency: {<<: [{a: 1}, *c]}", ""),
        format!("\u{feff}{}", workflow(long, "")).replace('\n', "\r\n"),
        format!("---\n{GROUP}\njobs: {{growth: {{steps: [{{uses: ./}}]}}, other: {{{STEPS}}}}}"),
    ] {
        assert_eq!(verdict(&yaml), [""; 0], "{yaml}");
    }
}

#[test]
fn an_unsafe_workflow_is_refused_at_its_line() {
    let refusals = [
        workflow("on: push", ""),
        workflow("\nconcurrency:\n  group: ace-community-growth-${{ github.ref }}", ""),
        workflow("on: push", "concurrency: ${{ github.workflow }}"),
        workflow("concurrency: [group, ace-community-growth]", ""),
        workflow("concurrency:\n  group: ace-community-growth\n  cancel-in-progress: true", ""),
        workflow(
            GROUP,
            "concurrency: {group: x, cancel-in-progress: '${{ !github.event.forced }}'}",
        ),
        workflow(GROUP, "strategy: {max-parallel: 2, matrix: {os: [a, b]}}"),
        format!("jobs:\n  growth: {{{STEPS}}}\n  other: {{{GROUP}, uses: ./other.yml}}"),
    ];
    let refusals = refusals.map(|yaml| run_under(Some(&yaml), &[]).diagnostics.remove(0));
    assert_snapshot!(refusals.map(|it| format!("{}: {}", it.severity, it.message)).join("\n"));
}

#[test]
fn a_matrix_is_refused_only_if_two_legs_can_run_at_once() {
    for matrix in [
        "{os: [a], node: [24]}",
        "{os: [a, b], exclude: [{OS: b}]}",
        "{os: [a], include: [{os: a, extra: 1}, {more: 2}]}",
        "{include: [{os: a}]}",
        "{os: [{name: a, arch: x}, {name: b, arch: x}], exclude: [{os: {name: b}}]}",
    ] {
        assert_eq!(matrix_verdict(matrix), [""; 0], "{matrix}");
    }
    for matrix in [
        "{os: [a], node: [20, 24]}",
        "{os: [a], include: [{os: b}]}",
        "{include: [{os: a}, {os: b}]}",
        "{os: [a, b], node: [20, 24], exclude: [{os: a, node: 20}, {os: b, node: 24}]}",
        "{os: [{name: a}, {name: b}, {name: c}], exclude: [{os: {name: b}}]}",
    ] {
        assert_eq!(matrix_verdict(matrix), ["workflow-matrix"], "{matrix}");
    }
    assert_eq!(
        verdict(&workflow(GROUP, "strategy: {max-parallel: 1, matrix: {os: [a, b]}}")),
        [""; 0]
    );
    assert_eq!(
        verdict(&workflow("", &format!("{GROUP}\n    strategy: {{matrix: {{os: [a, b]}}}}"))),
        [""; 0]
    );
}

#[test]
fn a_matrix_is_spelt_out_as_far_as_github_allows_one() {
    let all_but_one_excluded = |size: usize| {
        let values: Vec<_> = (0..size).map(|value| value.to_string()).collect();
        let rules: Vec<_> =
            values[1..].iter().map(|value| format!("{{a: {value}}}, {{b: {value}}}")).collect();
        let (values, rules) = (values.join(", "), rules.join(", "));
        matrix_verdict(&format!("{{a: [{values}], b: [{values}], exclude: [{rules}]}}"))
    };
    assert_eq!(all_but_one_excluded(16), [""; 0]);
    assert_eq!(all_but_one_excluded(17), ["workflow-matrix"]);
}

#[test]
fn what_the_file_cannot_settle_is_a_warning() {
    for yaml in [
        "jobs: {growth: {uses: ./called.yml}}",
        "jobs: {caller: {uses: ./called.yml}}",
        "jobs: {growth: {steps: [{run: make}]}, caller: {uses: ./called.yml}}",
        "jobs: [unclosed",
        "jobs: &self {growth: *self}",
        "",
    ] {
        assert_eq!(verdict(yaml), ["workflow-unchecked"], "{yaml}");
    }
    assert_eq!(matrix_verdict("'${{ fromJSON(vars.M) }}'"), ["workflow-unchecked"]);
    assert_eq!(matrix_verdict("{os: '${{ fromJSON(vars.OS) }}'}"), ["workflow-unchecked"]);
    assert_snapshot!(run_under(None, &[]).diagnostics[0].message, @"the workflow could not be checked: `ace.yml` could not be read");
}

#[test]
fn a_dry_run_only_reports() {
    let report = run_under(Some(&workflow("", "")), &[(Input::DryRun, "true")]);
    assert_eq!((codes(&report), report.has_failed()), (vec!["workflow-group"], false));
}

#[test]
fn a_file_past_one_megabyte_or_an_alias_bomb_is_refused() {
    let safe = workflow(GROUP, "");
    let padded = |bytes: usize| format!("{safe}{}", "#".repeat(bytes - safe.len()));
    assert_eq!(verdict(&padded(1 << 20)), [""; 0]);
    assert_eq!(verdict(&padded((1 << 20) + 1)), ["workflow-too-large"]);

    let bomb = |levels: usize| {
        let level =
            |n: usize| format!("a{n}: &a{n} [{}]\n", vec![format!("*a{}", n - 1); 10].join(","));
        format!("a0: &a0 x\n{}{safe}", (1..=levels).map(level).collect::<String>())
    };
    assert_eq!(verdict(&bomb(5)), [""; 0]);
    assert_eq!(verdict(&bomb(30)), ["workflow-too-large"]);
}

#[test]
fn aliases_may_expand_to_exactly_two_to_the_twenty_nodes() {
    let with_padding = |scalars: usize| {
        let (row, rows) = (["s"; 1023].join(","), ["*row"; 1022].join(","));
        let padding = ",s".repeat(scalars);
        verdict(&format!("x: &row [{row}]\ny: [{rows}{padding}]\n{}", workflow(GROUP, "")))
    };
    assert_eq!(with_padding(1009), [""; 0]);
    assert_eq!(with_padding(1010), ["workflow-too-large"]);
}
