//! Which issue is the ledger, and what it holds.

use super::counting::Custody;
use super::state::State;
use super::{block, body};
use crate::model::{Facts, Issue, IssueNumber, IssueState, Label, Time};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    /// To be reopened.
    Closed,
    /// To be adopted, by labelling it.
    Unlabelled,
}

#[derive(Clone, Debug)]
pub struct Ledger {
    pub issue: IssueNumber,
    pub standing: Standing,
    pub custody: Custody,
    pub notes: String,
    pub state: State,
}

pub fn open_ledgers(facts: &Facts) -> Vec<&Issue> {
    facts.issues().filter(|issue| issue.is_open() && issue.labels.has(Label::Ledger)).collect()
}

/// The ledger among `facts`, or `None` if one has to be created.
pub fn identify(facts: &Facts, now: Time) -> Result<Option<Ledger>, Problem> {
    let found = if let Some(issue) = only(&open_ledgers(facts), Problem::LedgerDoubled)? {
        Some((issue, Standing::Open))
    } else if let Some(issue) = last_closed(facts) {
        Some((issue, Standing::Closed))
    } else {
        only(&adoptable(facts), Problem::LedgerAmbiguous)?.map(|it| (it, Standing::Unlabelled))
    };
    found.map(|(issue, standing)| open(issue, standing, now)).transpose()
}

fn only<'a>(
    issues: &[&'a Issue],
    too_many: fn(Vec<IssueNumber>) -> Problem,
) -> Result<Option<&'a Issue>, Problem> {
    match issues {
        [] | [_] => Ok(issues.first().copied()),
        _ => Err(too_many(issues.iter().map(|issue| issue.number).collect())),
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

fn open(issue: &Issue, standing: Standing, now: Time) -> Result<Ledger, Problem> {
    let invalid = |cause: String| Problem::LedgerInvalid { issue: issue.number, cause };
    let text = issue.ledger_body.as_deref().unwrap_or_default().replace("\r\n", "\n");
    let block = block::read(&text).map_err(|error| invalid(error.to_string()))?;
    let (notes, body_is_ours) = (body::notes(&block), body::is_ours(&block));
    let state = State::parse(block.fields, now).map_err(|error| invalid(error.to_string()))?;
    let custody = match &state.recovery {
        Some(recovery) if recovery.updated_at == state.updated_at => Custody::Ours,
        _ if !body_is_ours => Custody::Inline,
        Some(_) => Custody::Edited,
        None => Custody::Forgotten,
    };
    Ok(Ledger { issue: issue.number, standing, custody, notes, state })
}
