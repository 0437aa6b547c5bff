//! An issue, reduced on arrival to what the rules need, so that a run holds no page of text.

use super::marks::leading_number;
use super::{
    Account, Author, Event, IssueNumber, IssueRecord, Label, Labels, Marks, Milestone, PullNumber,
    Time,
};

pub const LEDGER_TITLE: &str = "[ACE] Community Growth Ledger";

// GitHub's limits, in characters.
pub const MAX_TITLE_LENGTH: usize = 256;
pub const MAX_BODY_LENGTH: usize = 65_536;

/// The length in UTF-16 units, the larger of the two ways in which GitHub may count characters.
pub fn github_length(text: &str) -> usize {
    text.encode_utf16().count()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IssueState {
    Open,
    Closed(Time),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Issue {
    pub number: IssueNumber,
    pub state: IssueState,
    pub updated_at: Time,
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

    pub fn is_seed(&self) -> bool {
        self.labels.has(Label::Seed)
    }

    /// Whether what happens to it is activity of the community. The ledger and our own seeds are
    /// not, even when a person's token wrote them.
    pub fn earns_credit(&self) -> bool {
        let is_our_seed = self.author.is_ours && self.marks.are_generated();
        !self.author.is_bot && self.ledger_body.is_none() && !is_our_seed
    }
}

impl From<&IssueRecord> for Issue {
    fn from(record: &IssueRecord) -> Self {
        let IssueRecord { number, title, body, labels, byline, is_by_viewer, life } = record;
        let author = Author {
            association: byline.association,
            is_ours: *is_by_viewer
                || byline.account.as_ref().is_some_and(Account::is_github_actions),
            is_bot: byline.is_bot(),
        };
        let is_trusted = author.is_trusted_or_ours();
        let keeps_body = labels.has(Label::Ledger) || (is_ledger_title(title) && is_trusted);
        Self {
            number: *number,
            state: life.closed_at.map_or(IssueState::Open, IssueState::Closed),
            updated_at: life.updated_at,
            author,
            labels: labels.clone(),
            marks: if is_trusted { Marks::read(body) } else { Marks::skim(body) },
            named_in_title: title.split_once('#').and_then(|(_, rest)| leading_number(rest)),
            ledger_body: keeps_body.then(|| body.clone()),
        }
    }
}

impl IssueRecord {
    /// Its opening and its closing, as far as people caused them.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let event = |milestone, at, actor| {
            let author = self.byline.account.as_ref();
            Event::new(milestone, self.number.0, at).filter(|it| it.earns_credit(author, actor))
        };
        let opening = event(Milestone::IssueOpened, Some(self.life.created_at), None);
        let closed_by = self.life.closed_by.as_ref();
        opening.into_iter().chain(event(Milestone::IssueClosed, self.life.closed_at, closed_by))
    }
}

/// Whether an issue that was listed without its body is worth reading in search of the ledger.
pub fn could_be_ledger(title: &str, labels: &Labels) -> bool {
    labels.has(Label::Ledger) || is_ledger_title(title)
}

fn is_ledger_title(title: &str) -> bool {
    title.trim().eq_ignore_ascii_case(LEDGER_TITLE)
}
