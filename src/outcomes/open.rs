//! The stage of an open seed, and whether it needs a maintainer.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::thread::{self, Gap};
use crate::model::words::Word;
use crate::model::{Duration, IssueNumber, ThreadRecord, ThreadState, Time};

const NEEDS_REPLY_AFTER: Duration = Duration::from_hours(2 * 24);
const STALLED_AFTER: Duration = Duration::from_hours(14 * 24);
const UNTOUCHED_AFTER: Duration = Duration::from_hours(30 * 24);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Stage {
    /// An open pull request would close it.
    #[strum(serialize = "r")]
    InReview,
    #[strum(serialize = "c")]
    Claimed,
    #[strum(serialize = "a")]
    Available,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpenSeed {
    pub issue: IssueNumber,
    pub stage: Stage,
    pub hours_to_claim: Option<u32>,
    /// When an outsider had the last word, if that is long enough ago to need a reply.
    pub unanswered_since: Option<Time>,
    /// When something last happened, if that is too long ago for its stage.
    idle_since: Option<Time>,
}

impl OpenSeed {
    pub fn just_created(issue: IssueNumber) -> Self {
        let (hours_to_claim, unanswered_since, idle_since) = Default::default();
        Self { issue, stage: Stage::Available, hours_to_claim, unanswered_since, idle_since }
    }

    /// `None` if the source does not hold enough to tell its stage.
    pub fn of(thread: &ThreadRecord, now: Time, gaps: &mut BTreeSet<Gap>) -> Option<Self> {
        let ThreadState::Open { has_closing_pull } = thread.state else { return None };
        let lacks_comments = thread::lacks_comments(thread);
        gaps.extend(has_closing_pull.is_none().then_some(Gap::LinkedPulls));
        gaps.extend(lacks_comments.then_some(Gap::Comments));
        let stage = match has_closing_pull {
            Some(true) => Stage::InReview,
            _ if thread::is_claimed(thread) => Stage::Claimed,
            _ if lacks_comments => return None,
            _ => Stage::Available,
        };

        let last_comment = thread::human_comments(thread).next_back();
        let older_than = |limit| move |time: &Time| now - *time > limit;
        let idle_since = match stage {
            Stage::InReview => None,
            Stage::Claimed => Some(last_activity(thread)).filter(older_than(STALLED_AFTER)),
            Stage::Available if last_comment.is_some() || thread::is_long(thread) => None,
            Stage::Available => Some(thread.created_at).filter(older_than(UNTOUCHED_AFTER)),
        };
        let question = last_comment.filter(|comment| comment.byline.is_outsider());
        Some(Self {
            issue: thread.number,
            stage,
            hours_to_claim: thread::hours_to_claim(thread),
            unanswered_since: question.map(|it| it.at).filter(older_than(NEEDS_REPLY_AFTER)),
            idle_since,
        })
    }

    pub fn stalled_since(&self) -> Option<Time> {
        self.idle_since.filter(|_| self.stage == Stage::Claimed)
    }

    pub fn untouched_since(&self) -> Option<Time> {
        self.idle_since.filter(|_| self.stage == Stage::Available)
    }
}

/// The latest comment or assignment. Where the source lacks either, it was no later than the
/// seed's last change.
fn last_activity(thread: &ThreadRecord) -> Time {
    let lacks_assignment = !thread.assignees.is_empty() && thread.assigned_at.is_none();
    let commented_at = thread::human_comments(thread).next_back().map(|comment| comment.at);
    let known = commented_at.max(thread.assigned_at);
    known
        .filter(|_| !lacks_assignment && !thread::lacks_comments(thread))
        .unwrap_or(thread.updated_at)
}

/// `9:c:26::1798891200`: its number, its stage, and then each of the rest or nothing.
impl Word for OpenSeed {
    fn spell(&self) -> String {
        let Self { issue, stage, hours_to_claim, unanswered_since, idle_since } = self;
        let rest = [hours_to_claim.spell(), unanswered_since.spell(), idle_since.spell()];
        format!("{}:{stage}:{}", issue.0, rest.join(":"))
    }

    fn read(word: &str) -> Option<Self> {
        let (issue, stage, hours, unanswered, idle) = word.split(':').collect_tuple()?;
        Some(Self {
            issue: Word::read(issue)?,
            stage: stage.parse().ok()?,
            hours_to_claim: Word::read(hours)?,
            unanswered_since: Word::read(unanswered)?,
            idle_since: Word::read(idle)?,
        })
    }
}
