//! The bounded part of a reading: the scan of what changed, then the sweep of everything.

use super::Survey;
use super::walk::Walks;
use crate::ledger::{Bookmark, Coverage, Scan, Sweep, SweepProgress};
use crate::model::{Activity, Time};
use crate::remote::{PAGE_SIZE, PageRequest, Query, Stream};

/// For the scan and the sweep together.
const MAX_PAGES: usize = 100;

/// Enough for what changes between two runs of most repositories.
const FIRST_PAGE_SIZE: usize = 20;

const SCANNED: [Stream; 2] = [Stream::ChangedIssues, Stream::ChangedPulls];

pub fn first_pages(walks: &Walks) -> impl Iterator<Item = PageRequest> {
    SCANNED.into_iter().filter_map(|stream| walks.next(stream, FIRST_PAGE_SIZE))
}

#[derive(Debug, Default)]
pub struct History {
    /// When the sweep that this run works on was started, by this run or an earlier one.
    sweep_started_at: Option<Time>,
}

impl History {
    /// Adds the next pages of the scan, or once that is done of the sweep.
    pub fn extend(&mut self, survey: &mut Survey<'_>, bookmark: &Bookmark, query: &mut Query) {
        let mut streams: Vec<_> = unfinished_scans(survey, bookmark).collect();
        if streams.is_empty() && is_sweep_wanted(survey, bookmark) {
            self.sweep_started_at.get_or_insert_with(|| {
                let stored = bookmark.sweep.as_ref();
                survey.walks.start_at(Stream::Sweep, stored.map(|sweep| sweep.cursor.clone()));
                stored.map_or(survey.job.now, |sweep| sweep.started_at)
            });
            streams.push(Stream::Sweep);
        }
        let pages = streams.into_iter().filter_map(|stream| survey.walks.next(stream, PAGE_SIZE));
        query.pages.extend(pages.take(if is_budget_low(survey) { 0 } else { pages_left(survey) }));
    }

    /// Starts the sweep over if GitHub may just have refused its stored cursor.
    pub fn drop_stored_cursor(&mut self, survey: &mut Survey<'_>) -> bool {
        let walk = survey.walks.get(&Stream::Sweep);
        let is_suspect = walk.pages == 0 && walk.cursor.is_some();
        if is_suspect {
            survey.walks.start_at(Stream::Sweep, None);
            self.sweep_started_at = Some(survey.job.now);
        }
        is_suspect
    }

    pub fn coverage(&self, survey: &Survey<'_>, bookmark: &Bookmark) -> Coverage {
        Coverage { scan: scan(survey, bookmark), sweep: self.sweep(survey, bookmark) }
    }

    fn sweep(&self, survey: &Survey<'_>, bookmark: &Bookmark) -> SweepProgress {
        let Some(started_at) = self.sweep_started_at else {
            let is_wanted = is_sweep_wanted(survey, bookmark);
            return if is_wanted { SweepProgress::Postponed } else { SweepProgress::NotDue };
        };
        let walk = survey.walks.get(&Stream::Sweep);
        match (&walk.cursor, walk.pages, walk.end) {
            (_, 0, None) => SweepProgress::Postponed,
            (_, 0, Some(_)) if survey.is_cut_short(&Stream::Sweep) => SweepProgress::Abandoned,
            (Some(cursor), ..) => {
                SweepProgress::Paused(Sweep { started_at, cursor: cursor.clone() })
            }
            (None, ..) => SweepProgress::Finished { started_at },
        }
    }
}

fn scan(survey: &Survey<'_>, bookmark: &Bookmark) -> Scan {
    let is_unfinished = unfinished_scans(survey, bookmark).next().is_some();
    if is_unfinished && pages_left(survey) == 0 {
        Scan::Bounded
    } else if is_unfinished || SCANNED.iter().any(|stream| survey.is_cut_short(stream)) {
        Scan::Interrupted
    } else if SCANNED.iter().any(|stream| survey.walks.get(stream).pages > 1) {
        Scan::SeveralPages
    } else {
        Scan::OnePage
    }
}

fn unfinished_scans(survey: &Survey<'_>, bookmark: &Bookmark) -> impl Iterator<Item = Stream> {
    SCANNED.into_iter().filter(|stream| {
        let walk = survey.walks.get(stream);
        walk.end.is_none() && walk.reached >= Some(bookmark.horizon())
    })
}

fn is_sweep_wanted(survey: &Survey<'_>, bookmark: &Bookmark) -> bool {
    let job = survey.job;
    bookmark.is_sweep_due(job.now)
        || job.config.full_scan
        || job.trigger.activity == Activity::Dispatch
        // Deleting or renaming a label may move no timestamp.
        || (survey.walks.has_ended(&Stream::Labels) && survey.facts.missing_labels().next().is_some())
}

fn pages_left(survey: &Survey<'_>) -> usize {
    let streams = SCANNED.iter().chain([&Stream::Sweep]);
    MAX_PAGES.saturating_sub(streams.map(|stream| survey.walks.get(stream).pages).sum())
}

/// The last quarter of the budget is left to the repository's other workflows.
fn is_budget_low(survey: &Survey<'_>) -> bool {
    /// What the dearest round of the scan or the sweep costs, rounded up.
    const ROUND_COST: u32 = 5;
    survey.budget.is_some_and(|budget| budget.remaining < budget.limit / 4 + ROUND_COST)
}
