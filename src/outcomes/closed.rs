//! How the most recently closed seeds ended, and whether those who finished them came back.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::thread::{self, Gap};
use super::{Context, asking};
use crate::model::{Byline, Closer, ThreadRecord, ThreadState, Time, words};
use crate::reading::Reading;

pub const MAX_CLOSED_SEEDS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Funnel {
    pub finished: usize,
    pub finished_by_outsiders: usize,
    pub dropped: usize,
    /// Dropped although someone had claimed it.
    pub abandoned: usize,
    pub came_back: Option<usize>,
    /// Whether there are more closed seeds than these figures cover.
    pub is_bounded: bool,
    pub long_threads: usize,
    #[serde(with = "words")]
    pub hours_to_claim: Vec<u32>,
    #[serde(with = "words")]
    pub hours_to_finish: Vec<u32>,
    /// How the list of closed seeds looked when it was read. While it looks the same, so do these
    /// figures. `None` if the next run has to read it again.
    list: Option<ListState>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct ListState {
    total: usize,
    last_changed: Option<u32>,
    last_change: Option<Time>,
}

impl ListState {
    fn of(reading: &Reading) -> Option<Self> {
        let course = asking::last_closed_change(&reading.facts);
        let walk = reading.walk(&course);
        let is_read = (walk.pages > 0 || walk.has_ended()) && !reading.is_cut_short(&course);
        let last_changed = walk.numbers.first().copied();
        is_read.then_some(Self { total: walk.total, last_changed, last_change: walk.newest })
    }
}

#[derive(Clone, Copy, Debug)]
enum Ending<'a> {
    Finished { at: Time, by: Option<&'a Byline> },
    Dropped,
}

impl<'a> Ending<'a> {
    /// `None` if the source does not hold enough to tell.
    fn of(thread: &'a ThreadRecord) -> Option<Self> {
        let ThreadState::Closed { at, is_completed, ref closer } = thread.state else {
            return None;
        };
        let finished = |by| Some(Self::Finished { at, by });
        match closer {
            Closer::MergedPull(author) => finished(Some(author)),
            // Only those who can push close an issue with a commit of their own.
            Closer::Commit => finished(None),
            _ if !is_completed => Some(Self::Dropped),
            _ if thread::is_claimed(thread) => finished(holder(thread)),
            Closer::Hand if !thread::lacks_comments(thread) => Some(Self::Dropped),
            Closer::Hand | Closer::Unknown => None,
        }
    }

    fn outsider(self) -> Option<(&'a Byline, Time)> {
        match self {
            Self::Finished { at, by: Some(by) } if by.is_outsider() => Some((by, at)),
            Self::Finished { .. } | Self::Dropped => None,
        }
    }
}

/// The assignee, or else whoever claimed it last. Only a comment shows how GitHub relates someone
/// to the repository, so an assignee who wrote none stays unknown.
fn holder(thread: &ThreadRecord) -> Option<&Byline> {
    let is_assignee =
        |byline: &&Byline| thread.assignees.iter().any(|login| byline.login() == Some(login));
    if thread.assignees.is_empty() {
        thread::claims(thread).pop().map(|claim| &claim.byline)
    } else {
        thread::human_comments(thread).map(|comment| &comment.byline).rfind(is_assignee)
    }
}

/// The stored figures, if no closed seed has changed since they were read.
pub fn unchanged<'a>(reading: &Reading, context: &Context<'a>) -> Option<&'a Funnel> {
    let stored = &context.stored?.closed;
    let has_new_seed = asking::newly_labelled_closed(reading, context).next().is_some();
    let is_same = stored.list.is_some() && stored.list == ListState::of(reading);
    (is_same && !has_new_seed && !context.is_thorough).then_some(stored)
}

impl Funnel {
    /// `None` if the closed seeds had to be read, and could not be.
    pub fn of(reading: &Reading, context: &Context<'_>, gaps: &mut BTreeSet<Gap>) -> Option<Self> {
        if let Some(stored) = unchanged(reading, context) {
            return Some(stored.clone());
        }
        let threads = asking::closed_threads(reading, context)?;
        let list = ListState::of(reading);
        let mut funnel = Self {
            finished: 0,
            finished_by_outsiders: 0,
            dropped: 0,
            abandoned: 0,
            came_back: Returns::of(reading, context, &threads).count(),
            is_bounded: list.as_ref().is_some_and(|list| list.total > MAX_CLOSED_SEEDS),
            long_threads: threads.iter().filter(|it| thread::is_long(it)).count(),
            hours_to_claim: threads
                .iter()
                .filter_map(|it| thread::hours_to_claim(it))
                .sorted()
                .collect(),
            hours_to_finish: Vec::new(),
            // Where the list and its total disagree, one of them lags or omits.
            list: list.filter(|list| list.total.min(MAX_CLOSED_SEEDS) == threads.len()),
        };
        for thread in threads {
            gaps.extend(thread::lacks_comments(thread).then_some(Gap::Comments));
            if let ThreadState::Closed { closer: Closer::Unknown, is_completed: true, .. } =
                thread.state
            {
                gaps.insert(Gap::Closers);
            }
            match Ending::of(thread) {
                Some(ending @ Ending::Finished { at, .. }) => {
                    funnel.finished += 1;
                    funnel.finished_by_outsiders += usize::from(ending.outsider().is_some());
                    funnel.hours_to_finish.push(thread::hours_since_opening(thread, at));
                }
                Some(Ending::Dropped) => {
                    funnel.dropped += 1;
                    funnel.abandoned += usize::from(thread::is_claimed(thread));
                }
                None => {}
            }
        }
        funnel.hours_to_finish.sort_unstable();
        funnel.came_back.take_if(|_| gaps.contains(&Gap::Closers));
        // Figures with gaps are worked out afresh each time, so that the gaps are named each time.
        funnel.list.take_if(|_| !gaps.is_empty());
        Some(funnel)
    }

    /// For comparing figures: a list that cannot be relied on, now or then, is no difference.
    #[must_use]
    pub fn with_list_of(self, other: &Self) -> Self {
        let is_comparable = self.list.is_some() && other.list.is_some();
        if is_comparable { self } else { Self { list: other.list.clone(), ..self } }
    }
}

/// How far back the merged pull requests are still to be read, if at all.
pub fn returns_open_since(reading: &Reading, context: &Context<'_>) -> Option<Time> {
    match Returns::of(reading, context, &asking::closed_threads(reading, context)?) {
        Returns::Known(_) => None,
        Returns::OpenSince(time) => Some(time),
    }
}

/// How many outsiders had another pull request merged after finishing a seed.
enum Returns {
    Known(usize),
    /// It takes the merges since this time to tell.
    OpenSince(Time),
}

impl Returns {
    fn of(reading: &Reading, context: &Context<'_>, threads: &[&ThreadRecord]) -> Self {
        let finishes =
            threads.iter().filter_map(|thread| Ending::of(thread)?.outsider()).collect_vec();
        let stored = context.stored.map(|figures| &figures.closed).filter(|_| !context.is_thorough);
        let stored = stored.filter(|it| it.finished_by_outsiders == finishes.len());
        if let Some(count) = stored.and_then(|funnel| funnel.came_back) {
            return Self::Known(count);
        }

        let logins = finishes.into_iter().filter_map(|(by, at)| Some((by.login()?, at)));
        let mut away: HashMap<_, _> = logins.into_grouping_map().min();
        let people = away.len();
        for merge in reading.walk(&asking::merges()).outlines() {
            let login = merge.author.as_ref().map_or("", |author| &author.login);
            // The merge that finished the seed comes before the closing, or in the same second.
            if away.get(login).is_some_and(|&finished_at| merge.merged_at > Some(finished_at)) {
                away.remove(login);
            }
        }
        let is_read_back_to =
            |time| reading.has_walked(&asking::merges(), asking::merges_since(time));
        match away.values().copied().min() {
            Some(earliest) if !is_read_back_to(earliest) => Self::OpenSince(earliest),
            _ => Self::Known(people - away.len()),
        }
    }

    fn count(&self) -> Option<usize> {
        match *self {
            Self::Known(count) => Some(count),
            Self::OpenSince(_) => None,
        }
    }
}
