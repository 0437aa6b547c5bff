//! Which issue is the ledger, and what it holds.

use super::counting::Custody;
use super::notes::Text;
use super::state::State;
use super::{block, diagnostics};
use crate::diagnostic::Diagnostic;
use crate::model::{Issue, IssueNumber, IssueState, Label, Time};
use crate::reading::Facts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    Open,
    /// To be reopened.
    Closed,
    /// To be adopted, by labelling it.
    Unlabelled,
}

#[derive(Clone, Debug)]
pub struct Ledger {
    pub issue: IssueNumber,
    pub condition: Condition,
    pub custody: Custody,
    pub state: State,
    /// What people wrote in it.
    pub(super) notes: String,
    /// What stands in the place of our text, as it stands.
    pub dashboard: String,
    pub(super) has_exact_form: bool,
}

pub fn open_ledgers(facts: &Facts) -> Vec<&Issue> {
    facts.issues().filter(|issue| issue.is_open() && issue.labels.has(Label::Ledger)).collect()
}

/// The ledger among `facts`, or `None` if one has to be created.
pub fn identify(facts: &Facts, now: Time) -> Result<Option<Ledger>, Diagnostic> {
    let found = if let Some(issue) = only(&open_ledgers(facts), diagnostics::doubled)? {
        Some((issue, Condition::Open))
    } else if let Some(issue) = last_closed(facts) {
        Some((issue, Condition::Closed))
    } else {
        only(&adoptable(facts), diagnostics::ambiguous)?.map(|it| (it, Condition::Unlabelled))
    };
    found.map(|(issue, condition)| open(issue, condition, now)).transpose()
}

fn only<'a>(
    issues: &[&'a Issue],
    too_many: fn(&[IssueNumber]) -> Diagnostic,
) -> Result<Option<&'a Issue>, Diagnostic> {
    match issues {
        [] | [_] => Ok(issues.first().copied()),
        _ => Err(too_many(&issues.iter().map(|issue| issue.number).collect::<Vec<_>>())),
    }
}

fn last_closed(facts: &Facts) -> Option<&Issue> {
    let closed = facts.issues().filter_map(|issue| match issue.state {
        IssueState::Closed(at) if issue.labels.has(Label::Ledger) => Some((at, issue)),
        _ => None,
    });
    closed.max_by_key(|&(at, _)| at).map(|(_, issue)| issue)
}

/// An unlabelled issue keeps its body only if it has the ledger's title and a trusted author.
fn adoptable(facts: &Facts) -> Vec<&Issue> {
    let has_block = |issue: &Issue| issue.ledger_body.as_deref().is_some_and(block::is_present);
    facts.issues().filter(|issue| issue.is_open() && has_block(issue)).collect()
}

fn open(issue: &Issue, condition: Condition, now: Time) -> Result<Ledger, Diagnostic> {
    let stored = issue.ledger_body.as_deref().unwrap_or_default();
    let body = stored.replace("\r\n", "\n");
    let block = block::read(&body).map_err(|error| diagnostics::invalid(issue.number, error))?;
    let text = Text::around(&block);
    let state = State::parse(block.fields, now)
        .map_err(|error| diagnostics::invalid(issue.number, error))?;
    let custody = match &state.recovery {
        Some(recovery) if recovery.updated_at == state.updated_at => Custody::Ours,
        // The inline workflow replaces all of the visible text, our first line included.
        _ if !text.has_our_first_line => Custody::Inline,
        Some(_) => Custody::Edited,
        None => Custody::Forgotten,
    };
    let recovery = state.recovery.as_ref().filter(|_| custody != Custody::Inline);
    Ok(Ledger {
        issue: issue.number,
        condition,
        custody,
        notes: text.notes(recovery.map_or(&[], |recovery| &recovery.lines)),
        dashboard: text.dashboard.trim().to_owned(),
        has_exact_form: block::has_exact_form(stored),
        state,
    })
}
