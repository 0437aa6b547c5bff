//! An issue, reduced on arrival to what the rules need, so that a run holds no page of text.

use super::marks::leading_number;
use super::{Author, IssueNumber, Label, Labels, Marks, PullNumber, Time};

pub const LEDGER_TITLE: &str = "[ACE] Community Growth Ledger";

/// GitHub's limit on a body, in characters.
pub const MAX_BODY_LENGTH: usize = 65_536;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IssueState {
    Open,
    Closed(Time),
}

/// An issue as a repository hands it over.
#[derive(Debug)]
pub struct IssueRecord<'a> {
    pub number: IssueNumber,
    pub state: IssueState,
    pub author: Author,
    pub labels: Labels,
    pub title: &'a str,
    pub body: &'a str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    pub number: IssueNumber,
    pub state: IssueState,
    pub author: Author,
    pub labels: Labels,
    pub marks: Marks,
    /// The first `#N` of the title: the last trace of a seed whose body was rewritten.
    pub named_in_title: Option<PullNumber>,
    /// Kept only for a labelled ledger, or for one that could be adopted.
    pub ledger_body: Option<String>,
}

impl Issue {
    pub fn is_open(&self) -> bool {
        self.state == IssueState::Open
    }

    /// Whether ACE opened this issue itself, which is no activity of the community.
    pub fn is_ace_output(&self) -> bool {
        self.ledger_body.is_some() || self.marks.are_generated()
    }
}

impl From<IssueRecord<'_>> for Issue {
    fn from(IssueRecord { number, state, author, labels, title, body }: IssueRecord<'_>) -> Self {
        let keeps_body =
            labels.has(Label::Ledger) || (is_ledger_title(title) && author.is_trusted_or_ours());
        Self {
            number,
            state,
            author,
            labels,
            marks: Marks::read(body),
            named_in_title: title.split_once('#').and_then(|(_, rest)| leading_number(rest)),
            ledger_body: keeps_body.then(|| body.to_owned()),
        }
    }
}

/// Whether an issue that was listed without its body is worth reading in search of the ledger.
pub fn could_be_ledger(title: &str, labels: &Labels) -> bool {
    labels.has(Label::Ledger) || is_ledger_title(title)
}

fn is_ledger_title(title: &str) -> bool {
    title.trim().eq_ignore_ascii_case(LEDGER_TITLE)
}
