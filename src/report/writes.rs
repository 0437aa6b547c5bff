//! A write as people and programs read it.

use std::fmt;

use serde::Serialize;

use crate::model::{IssueNumber, Label, PullNumber};
use crate::remote::NewIssue;
use crate::run::apply::Status;
use crate::run::plan::Write;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum WriteKind {
    CreateLabel,
    LabelSeed,
    AdoptLedger,
    CreateLedger,
    UpdateLedger,
    CreateSeed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum WriteStatus {
    /// Not attempted: this is a dry run, or the run stopped first.
    Planned,
    Done,
    /// The issue was deleted or transferred after it was read.
    Skipped,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct WriteReport {
    pub kind: WriteKind,
    pub status: WriteStatus,
    pub description: String,
    pub reason: String,
    /// The issue written to, or the one created.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub issue: Option<IssueNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<PullNumber>,
    /// The labels created or added.
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

impl WriteReport {
    pub(super) fn new(write: &Write, status: Status) -> Self {
        let (status, created) = match status {
            Status::Planned => (WriteStatus::Planned, None),
            Status::Done => (WriteStatus::Done, None),
            Status::Created(issue) => (WriteStatus::Done, Some(issue)),
            Status::Skipped => (WriteStatus::Skipped, None),
            Status::Failed => (WriteStatus::Failed, None),
        };
        let plain = |kind, reason: &str| Self {
            kind,
            status,
            description: write.to_string(),
            reason: reason.to_owned(),
            issue: created,
            parent: None,
            labels: Vec::new(),
            title: None,
            body: None,
        };
        let with_label =
            |report, label: Label, issue| Self { labels: vec![label.to_string()], issue, ..report };
        let with_issue = |report, new: &NewIssue| Self {
            title: Some(new.title.clone()),
            body: Some(new.body.clone()),
            labels: new.labels.clone(),
            ..report
        };
        match write {
            Write::CreateLabel(label) => {
                with_label(plain(WriteKind::CreateLabel, "the repository lacks it"), *label, None)
            }
            Write::LabelSeed(issue) => {
                let report = plain(WriteKind::LabelSeed, "a trusted author wrote the seed marker");
                with_label(report, Label::Seed, Some(*issue))
            }
            Write::AdoptLedger(issue) => {
                let reason = "it has the ledger's title and state, and a trusted author";
                with_label(plain(WriteKind::AdoptLedger, reason), Label::Ledger, Some(*issue))
            }
            Write::CreateLedger(new) => {
                with_issue(plain(WriteKind::CreateLedger, "there is none to continue"), new)
            }
            Write::UpdateLedger(update, reason) => Self {
                issue: Some(update.issue),
                body: Some(update.body.clone()),
                ..plain(WriteKind::UpdateLedger, &reason.to_string())
            },
            Write::CreateSeed(parent, new) => Self {
                parent: Some(*parent),
                ..with_issue(plain(WriteKind::CreateSeed, "merged, opted in, no seed yet"), new)
            },
        }
    }
}

impl fmt::Display for Write {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CreateLabel(label) => write!(f, "create the label `{label}`"),
            Self::LabelSeed(issue) => write!(f, "label {issue} `{}`", Label::Seed),
            Self::AdoptLedger(issue) => write!(f, "adopt {issue} as the ledger"),
            Self::CreateLedger(_) => write!(f, "create the ledger"),
            Self::UpdateLedger(update, _) => {
                write!(
                    f,
                    "{} the ledger {}",
                    if update.reopen { "reopen" } else { "update" },
                    update.issue
                )
            }
            Self::CreateSeed(parent, _) => write!(f, "create a Growth Seed for {parent}"),
        }
    }
}
