//! The issues and pull requests that a run has seen, whichever read they came from.
//!
//! Lists lag and omit, so one item can arrive by several routes. The rules see it once, as the
//! most dependable route showed it.

use std::collections::{BTreeMap, HashMap};

use crate::model::{Commit, Event, Issue, IssueNumber, Label, Overview, Pull, PullNumber, Record};
use crate::remote::{List, Page, Shape};

/// How an item was read, from the least dependable way to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    FilteredList,
    UnfilteredList,
    /// It hangs from a pull request that is read by its number.
    Timeline,
    ByNumber,
}

impl Route {
    pub(super) fn of(list: &List) -> Self {
        match list {
            List::Items(items) if items.label.is_some() => Self::FilteredList,
            List::Items(_) | List::Labels => Self::UnfilteredList,
            List::Mentions(_) | List::Comments(_) | List::Reviews(_) => Self::Timeline,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Slot {
    Issue(Issue),
    Pull(Pull),
    /// No issue or pull request has this number.
    Vacant,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    slots: BTreeMap<u32, (Route, Slot)>,
    spellings: HashMap<Label, String>,
    /// The highest number that any list has shown.
    pub highest_listed: u32,
    highest_found: u32,
    /// What people did. An event that several routes showed is here several times.
    pub events: Vec<Event>,
    /// Whether the push of a commit earns credit, for the commits of which that is known.
    pub commits: HashMap<Commit, bool>,
}

impl Facts {
    /// Takes in a label, an issue or a pull request, and hands back any other record.
    pub(super) fn learn(&mut self, route: Route, shape: Shape, record: Record) -> Option<Record> {
        // Without knowing who closed an item, we could take a bot's close for a person's.
        let shows_events = shape == Shape::History;
        match record {
            Record::Label(name) => self.learn_label(name),
            Record::Issue(record) => {
                let issue = Issue::from(&record);
                self.events.extend(record.events().filter(|_| shows_events));
                self.fill(issue.number.0, route, Slot::Issue(issue));
            }
            Record::Pull(record) => {
                self.events.extend(record.events().filter(|_| shows_events));
                let commit = record.merge.as_ref().and_then(|merge| merge.commit.clone());
                self.commits.extend(commit.map(|commit| (commit, record.ending().is_some())));
                self.fill(record.number.0, route, Slot::Pull(Pull::from(&record)));
            }
            Record::Outline(_) | Record::Thread(_) | Record::Comment(_) => return Some(record),
        }
        None
    }

    pub(super) fn learn_overview(&mut self, overview: &Overview) {
        for name in &overview.labels {
            self.learn_label(name.clone());
        }
        if let Some(branch) = overview.default_branch.as_ref().filter(|it| it.committer.is_bot()) {
            self.commits.entry(branch.head.clone()).or_insert(false);
        }
    }

    fn learn_label(&mut self, name: String) {
        self.spellings.extend(name.parse().map(|label| (label, name)));
    }

    pub(super) fn note_listed(&mut self, list: &List, page: &Page) {
        let highest = page.records.iter().filter_map(Record::number).max().unwrap_or(0);
        self.highest_found = self.highest_found.max(highest);
        if let List::Items(_) = list {
            self.highest_listed = self.highest_listed.max(highest);
        }
    }

    pub(super) fn note_number(&mut self, number: u32, shape: Shape, is_taken: bool) {
        if is_taken {
            self.highest_found = self.highest_found.max(number);
        } else if matches!(shape, Shape::Number | Shape::Facts | Shape::History) {
            // Issues and pull requests both have these shapes, so neither has the number.
            self.fill(number, Route::ByNumber, Slot::Vacant);
        }
    }

    fn fill(&mut self, number: u32, route: Route, slot: Slot) {
        if self.route_to(number) <= Some(route) {
            self.slots.insert(number, (route, slot));
        }
    }

    /// Records an issue as a write of this run leaves it.
    pub fn assume(&mut self, issue: Issue) {
        self.fill(issue.number.0, Route::ByNumber, Slot::Issue(issue));
    }

    /// The best route by which this number has been read, if any.
    pub fn route_to(&self, number: u32) -> Option<Route> {
        self.slots.get(&number).map(|(route, _)| *route)
    }

    /// The highest number known to be taken, or zero.
    pub fn highest_number(&self) -> u32 {
        self.highest_found
    }

    pub fn is_vacant(&self, number: u32) -> bool {
        matches!(self.slots.get(&number), Some((_, Slot::Vacant)))
    }

    pub fn issue(&self, number: IssueNumber) -> Option<&Issue> {
        match self.slots.get(&number.0) {
            Some((_, Slot::Issue(issue))) => Some(issue),
            _ => None,
        }
    }

    pub fn pull(&self, number: PullNumber) -> Option<&Pull> {
        match self.slots.get(&number.0) {
            Some((_, Slot::Pull(pull))) => Some(pull),
            _ => None,
        }
    }

    /// In order of number.
    pub fn issues(&self) -> impl Iterator<Item = &Issue> {
        self.slots.values().filter_map(|(_, slot)| match slot {
            Slot::Issue(issue) => Some(issue),
            _ => None,
        })
    }

    /// In order of number.
    pub fn pulls(&self) -> impl Iterator<Item = &Pull> {
        self.slots.values().filter_map(|(_, slot)| match slot {
            Slot::Pull(pull) => Some(pull),
            _ => None,
        })
    }

    /// The label's name as this repository writes it. A label filter may heed case, so a list is
    /// read afresh when this turns out to differ.
    pub fn spelling(&self, label: Label) -> &str {
        self.spellings.get(&label).map_or(label.name(), String::as_str)
    }

    pub fn missing_labels(&self) -> impl Iterator<Item = Label> {
        Label::MANAGED.into_iter().filter(|label| !self.spellings.contains_key(label))
    }
}
