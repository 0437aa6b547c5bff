//! What becomes of a read that fails, so that no one item stops a run.
//!
//! 1. It is asked again.
//! 2. Unless it is essential, it then travels alone, so that it takes nothing else down with it.
//! 3. Then less is asked: a page as bare numbers, whose items are read one by one, and an item
//!    without who closed it.
//! 4. Then it is given up on.

use std::collections::HashMap;

use itertools::Itertools;

use super::round::Pending;
use super::{Course, Need};
use crate::remote::{ATTEMPTS, Ask, Cause, Failure, List, Shape};

const FAILURES_BEFORE_ISOLATION: u32 = 2;
const FAILURES_BEFORE_BARE_PAGE: u32 = 2;
const FAILURES_BEFORE_PLAIN_ITEM: u32 = 3;
const MAX_OWN_FAILURES: u32 = 4;

/// Enough for halving a page down to one item.
const MAX_OWN_FAILURES_OF_PAGE: u32 = 8;

/// What a feature asked for, whichever request is sent for it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    List(Course),
    Single(Ask),
}

impl Subject {
    /// Whether these two travel together when they are isolated from the rest.
    pub fn is_grouped_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Single(Ask::Item(_, shape)), Self::Single(Ask::Item(_, other))) => {
                shape == other
            }
            _ => self == other,
        }
    }

    fn is_about_one_item(&self) -> bool {
        match self {
            Self::List(course) => !matches!(course.list, List::Items(_) | List::Labels),
            Self::Single(ask) => matches!(ask, Ask::Item(..)),
        }
    }
}

/// What else the shared request of a round held, which tells whom to blame if it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    Alone,
    /// Only asks that are never sent apart.
    OwnGroup,
    Mixed,
}

impl Company {
    pub fn of(pending: &[Pending]) -> Self {
        let shared = pending.iter().filter(|it| !it.ask.has_own_request()).collect_vec();
        let is_essential = |it: &&Pending| it.need == Need::Essential;
        match shared[..] {
            [] | [_] => Self::Alone,
            _ if shared.iter().all(is_essential) => Self::OwnGroup,
            [first, ..] if shared.iter().all(|it| it.subject.is_grouped_with(&first.subject)) => {
                Self::OwnGroup
            }
            _ => Self::Mixed,
        }
    }
}

/// The failures of one subject since it last succeeded.
#[derive(Debug)]
pub struct Trouble {
    pub last: Failure,
    need: Need,
    failures: u32,
    /// Those that nothing else in the request can have caused.
    own_failures: u32,
    /// GitHub would give the same answer again.
    is_final: bool,
}

impl Trouble {
    pub fn is_isolated(&self) -> bool {
        self.failures >= FAILURES_BEFORE_ISOLATION || self.last.cause == Cause::Rejected
    }

    /// The shape to ask for in place of `shape`, if it is time to ask for less.
    pub fn lesser_shape(&self, subject: &Subject, shape: Shape) -> Option<Shape> {
        match subject {
            Subject::List(Course { list: List::Items(_), .. }) => {
                let is_due = self.last.cause == Cause::Faulty
                    || self.own_failures >= FAILURES_BEFORE_BARE_PAGE;
                (is_due && shape != Shape::Number).then_some(Shape::Number)
            }
            Subject::List(_) => None,
            Subject::Single(_) => {
                let is_due = self.own_failures >= FAILURES_BEFORE_PLAIN_ITEM;
                (is_due && shape == Shape::History).then_some(Shape::Facts)
            }
        }
    }

    pub fn is_hopeless(&self, subject: &Subject, need: Need) -> bool {
        let is_faulty = self.last.cause == Cause::Faulty;
        self.is_final
            || match (need, subject) {
                _ if is_faulty => self.own_failures >= MAX_OWN_FAILURES,
                (Need::Essential, _) => self.failures >= ATTEMPTS,
                (_, Subject::List(_)) => self.own_failures >= MAX_OWN_FAILURES_OF_PAGE,
                (_, Subject::Single(_)) => self.own_failures >= MAX_OWN_FAILURES,
            }
    }

    /// Whether a run may go on although this was essential: GitHub is up, and it is one item that
    /// it cannot produce. The features then decide what they can still do.
    pub fn is_confined(&self, subject: &Subject) -> bool {
        self.last.cause == Cause::Faulty && subject.is_about_one_item()
    }
}

/// A failure that is worth waiting out.
#[derive(Debug)]
pub struct Retry {
    pub need: Need,
    pub failures: u32,
    pub failure: Failure,
}

impl Retry {
    /// Of several in one round, the gravest decides how long to wait.
    pub fn gravity(&self) -> impl Ord + use<> {
        let limited_until = match self.failure.cause {
            Cause::RateLimited { until } => Some(until),
            _ => None,
        };
        (limited_until, self.need, self.failures)
    }
}

#[derive(Debug, Default)]
pub struct Troubles(HashMap<Subject, Trouble>);

impl Troubles {
    pub fn get(&self, subject: &Subject) -> Option<&Trouble> {
        self.0.get(subject)
    }

    pub fn clear(&mut self, subject: &Subject) {
        self.0.remove(subject);
    }

    pub fn record(&mut self, pending: Pending, last: Failure, company: Company) -> Option<Retry> {
        let Pending { subject, ask, need, .. } = pending;
        let company = if ask.has_own_request() { Company::Alone } else { company };
        let (is_own, is_final) = match last.cause {
            Cause::Faulty => (true, false),
            Cause::Unclear | Cause::Overloaded => (company == Company::Alone, false),
            Cause::RateLimited { .. } => (false, false),
            // One invalid field makes GitHub reject the whole request.
            Cause::Rejected => (false, company != Company::Mixed),
            _ => (false, true),
        };
        let (failures, own) =
            self.get(&subject).map_or((0, 0), |it| (it.failures, it.own_failures));
        let (failures, own_failures) = (failures + 1, own + u32::from(is_own));
        let trouble = Trouble { last: last.clone(), need, failures, own_failures, is_final };
        let is_worth_waiting = last.cause.may_pass() && !trouble.is_hopeless(&subject, need);
        self.0.insert(subject, trouble);
        is_worth_waiting.then_some(Retry { need, failures, failure: last })
    }

    pub fn given_up(&self, subject: &Subject) -> Option<&Failure> {
        let trouble = self.get(subject)?;
        trouble.is_hopeless(subject, trouble.need).then_some(&trouble.last)
    }

    /// The items that were given up on, of those that were needed at least this much.
    pub fn unreadable_items(&self, need: Need) -> impl Iterator<Item = (u32, &Failure)> {
        let needed = self.0.iter().filter(move |(_, trouble)| trouble.need >= need);
        needed.filter_map(|(subject, _)| match *subject {
            Subject::Single(Ask::Item(number, _)) => Some((number, self.given_up(subject)?)),
            _ => None,
        })
    }
}
