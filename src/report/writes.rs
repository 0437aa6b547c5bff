//! A write as people and programs read it.

use serde::Serialize;

use crate::model::{IssueNumber, PullNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum WriteKind {
    CreateLabel,
    LabelSeed,
    RestoreMarker,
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
