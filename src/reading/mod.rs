//! Reads a repository in rounds. It knows no rule: the features say what they want.
//!
//! In each [`Round`], every feature asks for what the answers so far leave open. All of that goes
//! out in one round trip, and the reading ends with the first round in which nobody asks anything.
//! An ordinary run takes one round trip.

mod bookmark;
mod catch_up;
pub mod confirm;
mod diagnostics;
mod facts;
mod history;
mod page_size;
mod round;
mod sweep;
mod trouble;
mod walk;

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

pub use self::bookmark::Bookmark;
use self::catch_up::Window;
pub use self::facts::{Facts, Route};
pub use self::history::{Coverage, History};
use self::page_size::PageSize;
use self::round::Pending;
pub use self::round::{Need, Round};
use self::trouble::{Subject, Troubles};
pub use self::walk::{Course, Extent, Walk};
use crate::diagnostic::Diagnostic;
use crate::model::{Duration, Overview, Record};
use crate::remote::{Ask, Failure, Kind, List, RateBudget, Reply, Retrying, Shape, backoff};

/// Once this many rounds in a row have failed, GitHub is down, and only essential reads go on.
const MAX_FAILED_ROUNDS: u32 = 12;

/// The longest pause for the sake of a read that the run can do without.
const MAX_OPTIONAL_BACKOFF: Duration = Duration::from_secs(2);

/// All that a run has read so far.
#[derive(Debug, Default)]
pub struct Reading {
    /// Empty until it has been read.
    pub overview: Overview,
    pub facts: Facts,
    replies: HashMap<Ask, Reply>,
    walks: HashMap<Course, Walk>,
    troubles: Troubles,
    page_size: PageSize,
    budget: Option<RateBudget>,
    failed_rounds: u32,
    /// Every need up to this one goes unserved, for lack of time.
    forgone: Option<Need>,
}

impl Reading {
    /// Reads until `ask` asks for nothing more, or something essential cannot be had.
    pub async fn read(
        &mut self,
        remote: &mut Retrying<'_>,
        mut ask: impl FnMut(&mut Round<'_>) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        loop {
            let mut round = Round::new(self);
            let verdict = ask(&mut round);
            // A failed read comes first: it may be what led a feature to its verdict.
            let pending = round.finish().map_err(|failure| read_failed(&failure))?;
            verdict?;
            if pending.is_empty() {
                return Ok(());
            }
            self.send(remote, pending).await.map_err(|failure| read_failed(&failure))?;
        }
    }

    pub fn reply(&self, ask: &Ask) -> Option<&Reply> {
        self.replies.get(ask)
    }

    /// What reading a number in one of the shapes that are no facts gave.
    pub fn item(&self, number: u32, shape: Shape) -> Option<&Record> {
        match self.reply(&Ask::Item(number, shape))? {
            Reply::Item(record) => record.as_ref(),
            _ => None,
        }
    }

    pub fn walk(&self, course: &Course) -> &Walk {
        self.walks.get(course).unwrap_or(Walk::unstarted())
    }

    /// Whether a list has been read as far as `extent`, with nothing known to be left out.
    pub fn has_walked(&self, course: &Course, extent: Extent) -> bool {
        let walk = self.walk(course);
        walk.next_step(extent, |number| self.is_settled(number, course)).is_none()
            && !self.is_cut_short(course)
    }

    /// Whether a list ended in an empty page although it is known to hold more.
    pub fn is_cut_short(&self, course: &Course) -> bool {
        let walk = self.walk(course);
        let has_items_elsewhere = match &course.list {
            List::Items(items) if items.label.is_none() && items.state.is_none() => {
                match items.kind {
                    Kind::Issues => {
                        self.overview.open_issues > 0 || self.facts.issues().next().is_some()
                    }
                    Kind::Pulls => self.facts.pulls().next().is_some(),
                }
            }
            _ => false,
        };
        let holds_more = walk.cursor.is_some() || course.cursor().is_some() || walk.total > 0;
        walk.has_met_empty_page() && (holds_more || has_items_elsewhere)
    }

    /// Why a list was given up on, if it was.
    pub fn failure_of(&self, course: &Course) -> Option<&Failure> {
        self.troubles.given_up(&Subject::List(course.clone()))
    }

    /// The numbers that an essential read wanted, and that GitHub could not produce.
    pub fn gaps(&self) -> impl Iterator<Item = u32> {
        self.troubles.unreadable_items(Need::Essential).map(|(number, _)| number)
    }

    /// What was skipped, so that nobody takes this reading for whole.
    pub fn diagnostics(&self) -> Option<Diagnostic> {
        let items =
            self.troubles.unreadable_items(Need::Spare).sorted_by_key(|&(number, _)| number);
        let items = items.map(|(number, failure)| format!("#{number} ({failure})"));
        let holes = self.walks.values().map(|walk| walk.holes).max().filter(|&holes| holes > 0);
        let holes = holes.map(|holes| format!("{holes} whose number it did not give"));
        let skipped = items.dedup().chain(holes).collect_vec();
        (!skipped.is_empty()).then(|| diagnostics::item_unreadable(&skipped))
    }

    /// Whether an item of this list, which came as a bare number, was given up on.
    fn has_skipped_in(&self, course: &Course) -> bool {
        let walk = self.walk(course);
        let numbers = walk.numbers.iter().copied().chain(walk.held_numbers().into_iter().flatten());
        let mut subjects = numbers.map(|it| Subject::Single(Ask::Item(it, course.list.shape())));
        subjects.any(|subject| self.troubles.given_up(&subject).is_some())
    }

    /// Whether an item of a list has been read by its number, or never will be in this run.
    fn is_settled(&self, number: u32, course: &Course) -> bool {
        let ask = Ask::Item(number, course.list.shape());
        self.replies.contains_key(&ask) || self.troubles.given_up(&Subject::Single(ask)).is_some()
    }

    async fn send(
        &mut self,
        remote: &mut Retrying<'_>,
        pending: Vec<Pending>,
    ) -> Result<(), Failure> {
        let asks = pending.iter().map(|it| it.ask.clone()).collect_vec();
        let (answer, duration) = remote.read_once(&asks).await;
        self.budget = answer.budget.or(self.budget);
        self.page_size.adapt(&asks, &answer.replies, duration);

        let company = trouble::Company::of(&pending);
        let mut retries = Vec::new();
        for (pending, reply) in pending.into_iter().zip(answer.replies) {
            match reply.and_then(|reply| pending.accept(reply)) {
                Ok(reply) => self.absorb(pending, reply),
                Err(failure) => retries.extend(self.troubles.record(pending, failure, company)),
            }
        }
        self.release_held_pages();
        self.failed_rounds = if retries.is_empty() { 0 } else { self.failed_rounds + 1 };
        if !remote.has_time_for_spare_reads() || self.failed_rounds >= MAX_FAILED_ROUNDS {
            self.forgone = self.forgone.max(Some(Need::Spare));
        }

        let Some(retry) = retries.into_iter().max_by_key(trouble::Retry::gravity) else {
            return Ok(());
        };
        let is_essential = retry.need == Need::Essential;
        let pause = backoff(retry.failures);
        let pause = if is_essential { pause } else { pause.min(MAX_OPTIONAL_BACKOFF) };
        if !remote.back_off(&retry.failure, pause).await {
            if is_essential {
                return Err(retry.failure);
            }
            self.forgone = Some(Need::Helpful);
        }
        Ok(())
    }

    fn absorb(&mut self, pending: Pending, reply: Reply) {
        self.troubles.clear(&pending.subject);
        match (pending.subject, reply) {
            (Subject::List(course), Reply::Page(mut page)) => {
                let is_bare = pending.is_reduced;
                self.facts.note_listed(&course.list, &page);
                let walk = self.walks.entry(course.clone()).or_default();
                if is_bare {
                    walk.hold(page);
                } else {
                    walk.advance(&page);
                    let (route, shape) = (Route::of(&course.list), course.list.shape());
                    let others = page.records.drain(..);
                    walk.records.extend(others.filter_map(|it| self.facts.learn(route, shape, it)));
                }
            }
            (Subject::Single(ask @ Ask::Item(number, shape)), Reply::Item(record)) => {
                self.facts.note_number(number, shape, record.is_some());
                let other = record.and_then(|it| self.facts.learn(Route::ByNumber, shape, it));
                self.replies.insert(ask, Reply::Item(other));
            }
            (Subject::Single(ask), reply) => {
                if let Reply::Overview(overview) = &reply {
                    self.facts.learn_overview(overview);
                    self.overview = overview.clone();
                }
                self.replies.insert(ask, reply);
            }
            (Subject::List(_), _) => unreachable!("a remote answers a page with a page"),
        }
    }

    /// Lets each walk pass a page of bare numbers, once all of them have been read one by one.
    fn release_held_pages(&mut self) {
        let is_ready = |course: &Course, walk: &Walk| {
            walk.held_numbers().is_some_and(|mut all| all.all(|it| self.is_settled(it, course)))
        };
        let ready = self.walks.iter().filter(|(course, walk)| is_ready(course, walk));
        let ready: HashSet<_> = ready.map(|(course, _)| course.clone()).collect();
        for course in ready {
            let numbers = self.walk(&course).held_numbers().into_iter().flatten();
            let records = numbers.filter_map(|it| self.item(it, course.list.shape())).cloned();
            let records = records.collect();
            self.walks.entry(course).or_default().release(records);
        }
    }
}

fn read_failed(failure: &Failure) -> Diagnostic {
    failure.diagnose("read the repository")
}
