//! Seed markers from authors who are not trusted. Each gets one warning, and then a line in the
//! ledger for as long as its issue is open.

use itertools::Itertools;

use crate::model::words::Word;
use crate::model::{Association, Issue, IssueNumber};
use crate::reading::Facts;

const MAX_REMEMBERED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IgnoredMarker {
    pub issue: IssueNumber,
    pub association: Association,
    pub is_open: bool,
}

impl IgnoredMarker {
    /// A bot's generated seed that lacks its label is a matter of mending, not of trust.
    fn of(issue: &Issue) -> Option<Self> {
        let Issue { number, author, marks, .. } = issue;
        let may_be_ours = marks.are_generated() && !author.is_outsider();
        let is_ignored =
            marks.seed.is_some() && !issue.is_seed() && !author.is_trusted() && !may_be_ours;
        is_ignored.then(|| Self {
            issue: *number,
            association: author.association,
            is_open: issue.is_open(),
        })
    }
}

/// The markers to remember from now on, and those that are seen for the first time.
pub fn update(stored: &[IgnoredMarker], facts: &Facts) -> (Vec<IgnoredMarker>, Vec<IgnoredMarker>) {
    // A full memory has let go of older issues, which must not look new each time they are read.
    let oldest = stored.first().map(|it| it.issue).filter(|_| stored.len() >= MAX_REMEMBERED);
    let is_new = |seen: &&IgnoredMarker| {
        Some(seen.issue) > oldest && !stored.iter().any(|it| it.issue == seen.issue)
    };
    let seen = facts.issues().filter_map(IgnoredMarker::of).collect_vec();
    let new = seen.iter().filter(is_new).copied().collect();
    let unseen = stored.iter().filter(|it| facts.route_to(it.issue.0).is_none()).copied();
    let all = unseen.chain(seen).sorted_by_key(|it| it.issue);
    (all.tail(MAX_REMEMBERED).collect(), new)
}

/// `9:NONE:open`
impl Word for IgnoredMarker {
    fn spell(&self) -> String {
        let state = if self.is_open { "open" } else { "closed" };
        format!("{}:{}:{state}", self.issue.0, self.association)
    }

    fn read(word: &str) -> Option<Self> {
        let (issue, association, state) = word.split(':').collect_tuple()?;
        let (issue, association) = (IssueNumber::read(issue)?, association.parse().ok()?);
        Some(Self { issue, association, is_open: state == "open" })
    }
}
