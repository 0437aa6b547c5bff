//! Collects what the features want to read next, and decides how much of it goes out.

use std::collections::HashMap;

use super::trouble::{Subject, Trouble};
use super::walk::Step;
use super::{Course, Extent, Reading, Route};
use crate::remote::{Ask, Cause, Failure, ItemList, List, PageRequest, Reply, Shape};

/// Finding out whether a number is taken is so cheap that this many pages' worth go in a request.
const BARE_PAGES_PER_REQUEST: usize = 5;

/// How badly a read is needed, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    /// A later run can read it just as well. It never takes the last quarter of the rate budget,
    /// which is left to the repository's other workflows.
    Spare,
    /// The run goes on without it, if it keeps failing.
    Helpful,
    /// A write rests on it. The run fails without it.
    Essential,
}

/// One ask of this round.
#[derive(Debug)]
pub(super) struct Pending {
    pub subject: Subject,
    pub ask: Ask,
    pub need: Need,
    /// It asks for less than the subject does, after failures.
    pub is_reduced: bool,
}

impl Pending {
    /// An essential list is of no use with an entry missing.
    pub fn accept(&self, reply: Reply) -> Result<Reply, Failure> {
        match reply {
            Reply::Page(page) if page.holes > 0 && self.need == Need::Essential => {
                Err(Cause::Faulty.saying("an entry of a list was missing"))
            }
            reply => Ok(reply),
        }
    }
}

/// Each way of asking returns whether the matter is settled: answered, or given up on.
#[derive(Debug)]
pub struct Round<'a> {
    pub reading: &'a Reading,
    pending: Vec<Pending>,
    /// Where in `pending` each subject stands.
    places: HashMap<Subject, usize>,
    /// In hundredths of a point.
    cost: usize,
    fatal: Option<Failure>,
}

impl<'a> Round<'a> {
    pub(super) fn new(reading: &'a Reading) -> Self {
        Self { reading, pending: Vec::new(), places: HashMap::new(), cost: 0, fatal: None }
    }

    /// Whether there will be a request anyway, so that asking for more costs none.
    pub fn has_shared_request(&self) -> bool {
        self.pending.iter().any(|pending| !pending.ask.has_own_request())
    }

    /// Whether an earlier round tried to confirm this number, and failed.
    pub fn has_failed_to_confirm(&self, number: u32) -> bool {
        self.reading.troubles.get(&Subject::Single(Ask::Item(number, Shape::Facts))).is_some()
    }

    pub fn ask(&mut self, ask: Ask, need: Need) -> bool {
        self.reading.replies.contains_key(&ask) || self.add(Subject::Single(ask.clone()), ask, need)
    }

    pub fn walk(&mut self, course: &Course, extent: Extent, need: Need) -> bool {
        let (reading, walk) = (self.reading, self.reading.walk(course));
        match walk.next_step(extent, |number| reading.is_settled(number, course)) {
            None => true,
            Some(Step::Items(numbers)) => self.look_up(numbers, course.list.shape(), need),
            Some(Step::Page { size }) => {
                let request = PageRequest {
                    list: course.list.clone(),
                    after: walk.cursor.as_deref().or(course.cursor()).map(str::to_owned),
                    size: size.min(reading.page_size.get()),
                };
                self.add(Subject::List(course.clone()), Ask::Page(request), need)
            }
        }
    }

    pub fn look_up(
        &mut self,
        numbers: impl IntoIterator<Item = u32>,
        shape: Shape,
        need: Need,
    ) -> bool {
        let is_graphql_int = |&number: &u32| number > 0 && i32::try_from(number).is_ok();
        let asks = numbers.into_iter().filter(is_graphql_int).map(|it| Ask::Item(it, shape));
        asks.fold(true, |is_settled, ask| self.ask(ask, need) & is_settled)
    }

    /// Reads by number those that only a list has shown, or nothing.
    pub fn confirm(&mut self, numbers: impl IntoIterator<Item = u32>, need: Need) -> bool {
        let facts = &self.reading.facts;
        let is_unconfirmed = |&number: &u32| facts.route_to(number) != Some(Route::ByNumber);
        self.look_up(numbers.into_iter().filter(is_unconfirmed), Shape::Facts, need)
    }

    fn add(&mut self, subject: Subject, mut ask: Ask, need: Need) -> bool {
        if let Some(&place) = self.places.get(&subject) {
            self.pending[place].need = self.pending[place].need.max(need);
            return false;
        }
        let trouble = self.reading.troubles.get(&subject);
        if let Some(trouble) = trouble.filter(|it| it.is_hopeless(&subject, need)) {
            if need == Need::Essential && !trouble.is_confined(&subject) {
                self.fatal.get_or_insert_with(|| trouble.last.clone());
            }
            return true;
        }
        let is_reduced = trouble.is_some_and(|trouble| reduce(&mut ask, &subject, trouble));
        let is_over_budget = need == Need::Spare && !self.can_spare(&ask);
        if is_over_budget || Some(need) <= self.reading.forgone {
            return true;
        }
        self.cost += ask.cost();
        self.places.insert(subject.clone(), self.pending.len());
        self.pending.push(Pending { subject, ask, need, is_reduced });
        false
    }

    fn can_spare(&self, ask: &Ask) -> bool {
        let points = (self.cost + ask.cost()).div_ceil(100).max(1);
        self.reading.budget.is_none_or(|budget| budget.remaining >= budget.limit / 4 + points)
    }

    /// What goes out now. The rest will be asked for again in the next round.
    pub(super) fn finish(self) -> Result<Vec<Pending>, Failure> {
        let Self { reading, mut pending, fatal, .. } = self;
        fatal.map_or(Ok(()), Err)?;
        isolate_suspects(reading, &mut pending);
        let mut room = reading.page_size.get() * BARE_PAGES_PER_REQUEST;
        pending.retain(|pending| {
            let weight = match pending.ask {
                Ask::Item(_, Shape::Number) => 1,
                Ask::Item(..) => BARE_PAGES_PER_REQUEST,
                _ => 0,
            };
            room.checked_sub(weight).map(|rest| room = rest).is_some()
        });
        Ok(pending)
    }
}

/// Makes `ask` ask for less, if its failures call for that.
fn reduce(ask: &mut Ask, subject: &Subject, trouble: &Trouble) -> bool {
    let (Ask::Item(_, shape)
    | Ask::Page(PageRequest { list: List::Items(ItemList { shape, .. }), .. })) = ask
    else {
        return false;
    };
    trouble.lesser_shape(subject, *shape).map(|lesser| *shape = lesser).is_some()
}

/// Holds back the optional asks that keep failing until nothing else is left, and then lets one
/// group of them go at a time.
fn isolate_suspects(reading: &Reading, pending: &mut Vec<Pending>) {
    let is_suspect = |it: &Pending| {
        let is_isolated = reading.troubles.get(&it.subject).is_some_and(Trouble::is_isolated);
        is_isolated && it.need != Need::Essential && !it.ask.has_own_request()
    };
    if pending.iter().any(|it| !it.ask.has_own_request() && !is_suspect(it)) {
        pending.retain(|it| !is_suspect(it));
    } else if let Some(first) = pending.iter().find(|it| is_suspect(it)) {
        let first = first.subject.clone();
        pending.retain(|it| !is_suspect(it) || it.subject.is_grouped_with(&first));
    }
}
