//! The guard on the calling workflow.

use ace_growth::diagnostic::Severity;
use ace_growth::host::inputs::Input;
use ace_growth::model::Activity;
use ace_growth::model::Workflow;
use ace_growth::report::Report;
use ace_growth::run::Caller;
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

fn weighed(yaml: &str) -> Vec<(Severity, &'static str)> {
    run_under(Some(yaml), &[]).diagnostics.iter().map(|it| (it.severity, it.code)).collect()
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
        format!("---\n{GROUP}\njobs: {{growth: {{steps: [{{uses: ./}}]}}}}\n...\n"),
        workflow(GROUP, "") + "name: |\n  no line break ends this file",
        workflow(GROUP, "if: ${{ !contains(github.ref, 'a,b') }}\n    name: 'Hello!, world'"),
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
        "jobs: {other: {steps: [{run: make}]}}",
        "on: {push: {branches: [!main, dev]}}",
        "jobs: [unclosed",
        "jobs: &self {growth: *self}",
        "",
    ] {
        assert_eq!(weighed(yaml), [(Severity::Warning, "workflow-unchecked")], "{yaml}");
    }
    assert_eq!(matrix_verdict("'${{ fromJSON(vars.M) }}'"), ["workflow-unchecked"]);
    assert_eq!(matrix_verdict("{os: '${{ fromJSON(vars.OS) }}'}"), ["workflow-unchecked"]);
    assert_snapshot!(run_under(None, &[]).diagnostics[0].message, @"the workflow could not be checked: `ace.yml` could not be read");
}

#[test]
fn indentation_that_only_github_accepts_hides_no_fault() {
    let cancelling = "concurrency: {group: ace-community-growth, cancel-in-progress: true}";
    for loose in [
        "env:\n  NOTE: \"quoted text that\n  goes on at its key's indent\"",
        "env:\n  NOTE: 'or even\nleft of it'",
        "on:\n  push:\n    branches: [\n      main\n  ]",
        "env:\n  JSON: {\n}",
    ] {
        assert_eq!(verdict(&workflow(&format!("{loose}\n{GROUP}"), "")), [""; 0], "{loose}");
        let unsafe_yaml = workflow(&format!("{loose}\n{cancelling}"), "");
        assert_eq!(verdict(&unsafe_yaml), ["workflow-cancels"], "{loose}");
    }
}

#[test]
fn a_second_job_that_runs_ace_is_refused_only_if_it_can_write_at_the_same_time() {
    let beside =
        |ours: &str, others: &str| weighed(&format!("{}  {others}", workflow(GROUP, ours)));
    let fork = "steps: [{uses: ./growth, with: {actuation-enabled: true}}]";

    for (ours, others) in [
        ("", format!("other: {{{STEPS}}}")),
        ("", format!("other: {{{fork}}}")),
        ("", format!("other: {{if: a, {STEPS}}}")),
        ("if: a", format!("third: {{if: b, {STEPS}}}\n  other: {{if: a, {STEPS}}}")),
        ("needs: first", format!("first: {{}}\n  other: {{needs: first, {STEPS}}}")),
    ] {
        assert_eq!(beside(ours, &others), [(Severity::Error, "workflow-jobs")], "{others}");
    }
    for (ours, others) in [
        ("", format!("other: {{needs: Growth, {STEPS}}}")),
        ("needs: [between]", format!("between: {{needs: other}}\n  other: {{{STEPS}}}")),
        ("", "other: {steps: [{uses: OWNER/ace-growth@main, with: {dry-run: true}}]}".to_owned()),
        ("", "other: {steps: [{uses: ace-growth/marketplace-growth@main}]}".to_owned()),
    ] {
        assert_eq!(beside(ours, &others), [], "{others}");
    }
    assert_eq!(verdict(&format!("{}  other: {{{GROUP}, {STEPS}}}", workflow("", GROUP))), [""; 0]);
    assert_eq!(
        beside("if: a", &format!("other: {{if: b, {STEPS}}}")),
        [(Severity::Notice, "workflow-unchecked")]
    );
}

#[test]
fn the_caller_of_a_reusable_workflow_is_judged_as_far_as_it_shows() {
    const CALL: &str = "uses: ./called.yml";
    const MATRIX: &str = "strategy: {matrix: {os: [a, b]}}";
    const CANCELS: &str = "concurrency: {group: x, cancel-in-progress: true}";

    for yaml in [
        format!("{GROUP}\njobs: {{caller: {{{CALL}}}}}"),
        format!("{GROUP}\njobs: {{growth: {{steps: [{{run: make}}]}}, caller: {{{CALL}}}}}"),
        format!("jobs: {{caller: {{{GROUP}, {CALL}}}, tests: {{{MATRIX}, {CALL}}}}}"),
    ] {
        assert_eq!(weighed(&yaml), [], "{yaml}");
    }
    for yaml in [
        format!("jobs: {{growth: {{{CALL}}}}}"),
        format!("jobs: {{growth: {{steps: [{{run: make}}]}}, caller: {{{CALL}}}}}"),
        format!("{GROUP}\njobs: {{caller: {{{MATRIX}, {CALL}}}}}"),
        format!("{GROUP}\njobs: {{caller: {{{CALL}}}, tests: {{{CANCELS}, {CALL}}}}}"),
    ] {
        assert_eq!(weighed(&yaml), [(Severity::Notice, "workflow-unchecked")], "{yaml}");
    }
    assert_eq!(verdict(&format!("jobs: {{caller: {{{CANCELS}, {CALL}}}}}")), ["workflow-cancels"]);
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
    assert_eq!(verdict(&"[".repeat(500_000)), ["workflow-too-large"]);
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
