//! A report in each form that a host hands on, so that no host has to interpret one.

use serde::Serialize;

use super::render::Summary;
use super::{Report, WriteKind};
use crate::diagnostic::{Blame, Severity};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    pub report: Report,
    /// 0, or 1 for a refusal, 2 for bad input, 3 for a failed request.
    pub exit_code: u8,
    pub is_bad_input: bool,
    /// The whole report, for a terminal, with each new seed in full.
    pub text: String,
    /// The runner's log: plain lines, then one annotation for each diagnostic.
    pub log: Vec<String>,
    pub annotations: Vec<(Severity, String)>,
    /// The job summary, in Markdown.
    pub summary: String,
    /// The Action's outputs, by name.
    pub outputs: Vec<(&'static str, String)>,
}

impl From<Report> for Outcome {
    fn from(report: Report) -> Self {
        let errors = report.diagnostics.iter().filter(|it| it.severity == Severity::Error);
        let blame = errors.map(|error| error.blame).max();
        Self {
            exit_code: blame.map_or(0, |blame| blame as u8),
            is_bad_input: blame == Some(Blame::Usage),
            text: report.text_with_seeds(),
            log: report.lines(),
            annotations: report
                .diagnostics
                .iter()
                .map(|it| (it.severity, it.to_string()))
                .collect(),
            summary: Summary(&report).to_string(),
            outputs: outputs(&report),
            report,
        }
    }
}

fn outputs(report: &Report) -> Vec<(&'static str, String)> {
    // Always JSON, so that `fromJSON` works in a step that runs after a failure.
    let mut outputs = vec![
        ("labelled", json(&report.done(WriteKind::LabelSeed))),
        ("spawned", json(&report.done(WriteKind::CreateSeed))),
        ("backlog", json(&report.backlog())),
        ("outcomes", json(&report.outcomes)),
    ];
    if let Some(ledger) = &report.ledger {
        outputs.extend([
            ("mode", ledger.mode.to_string()),
            ("credit", ledger.after.credit.to_string()),
            ("review-load", ledger.after.review_load.to_string()),
            ("ledger-issue", ledger.issue.map(|issue| issue.0.to_string()).unwrap_or_default()),
        ]);
    }
    outputs
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("an output has only string keys")
}
