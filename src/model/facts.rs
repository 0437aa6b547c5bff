//! Everything that a run has learnt, whichever read it came from.
//!
//! Lists lag and omit, so one item can arrive by several routes. The rules see it once, as the
//! most dependable route showed it.

use std::collections::{BTreeMap, HashMap};

use super::{Commit, Event, Issue, IssueNumber, Label, PullNumber, Time};

/// How a fact was read, from the least dependable way to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Route {
    FilteredList,
    UnfilteredList,
    ByNumber,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PullState {
    Draft,
    Ready,
    /// Merged, and labelled `growth:spawn` now.
    Parent {
        merged_at: Time,
    },
    /// Closed, or merged without the label.
    Settled,
}

impl PullState {
    pub fn open(is_draft: bool) -> Self {
        if is_draft { Self::Draft } else { Self::Ready }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The repository has a label of this name.
    Label(String),
    Issue(Issue),
    Pull(PullNumber, PullState),
    /// No issue or pull request has this number.
    Vacant(u32),
    /// An open issue, listed without its body.
    Heading {
        number: IssueNumber,
        could_be_ledger: bool,
    },
    /// An open issue of the cohort observer.
    Observer(IssueNumber),
    /// The issue mentions the pull request, or once did.
    Reference(PullNumber, IssueNumber),
    /// Something that a person did.
    Event(Event),
    /// A commit that `github-actions` put on a branch.
    AutomatedCommit(Commit),
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Slot {
    Issue(Issue),
    Pull(PullState),
    Vacant,
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    slots: BTreeMap<u32, (Route, Slot)>,
    spellings: HashMap<Label, String>,
    /// Whether each open issue that was listed without its body could be the ledger.
    pub headings: HashMap<IssueNumber, bool>,
    pub observers: Vec<IssueNumber>,
    pub references: Vec<(PullNumber, IssueNumber)>,
    /// With repeats, where several routes showed one event.
    pub events: Vec<Event>,
    pub automated_commits: Vec<Commit>,
}

impl Facts {
    pub fn learn(&mut self, route: Route, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            match fact {
                Fact::Label(name) => self.spellings.extend(name.parse().map(|known| (known, name))),
                Fact::Issue(issue) => self.fill(issue.number.0, route, Slot::Issue(issue)),
                Fact::Pull(number, state) => self.fill(number.0, route, Slot::Pull(state)),
                Fact::Vacant(number) => self.fill(number, route, Slot::Vacant),
                Fact::Heading { number, could_be_ledger } => {
                    self.headings.insert(number, could_be_ledger);
                }
                Fact::Observer(number) => self.observers.push(number),
                Fact::Reference(pull, issue) => self.references.push((pull, issue)),
                Fact::Event(event) => self.events.push(event),
                Fact::AutomatedCommit(commit) => self.automated_commits.push(commit),
            }
        }
    }

    fn fill(&mut self, number: u32, route: Route, slot: Slot) {
        if self.route_to(number) <= Some(route) {
            self.slots.insert(number, (route, slot));
        }
    }

    /// The best route by which this number has been read, if any.
    pub fn route_to(&self, number: u32) -> Option<Route> {
        self.slots.get(&number).map(|(route, _)| *route)
    }

    /// The highest number known to be taken, or zero.
    pub fn highest_number(&self) -> u32 {
        let taken = self.slots.iter().rfind(|(_, (_, slot))| *slot != Slot::Vacant);
        taken.map_or(0, |(number, _)| *number)
    }

    pub fn issue(&self, number: IssueNumber) -> Option<&Issue> {
        match self.slots.get(&number.0) {
            Some((_, Slot::Issue(issue))) => Some(issue),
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
    pub fn pulls(&self) -> impl Iterator<Item = (PullNumber, PullState)> {
        self.slots.iter().filter_map(|(number, (_, slot))| match slot {
            Slot::Pull(state) => Some((PullNumber(*number), *state)),
            _ => None,
        })
    }

    /// The label's name as this repository writes it.
    pub fn spelling(&self, label: Label) -> &str {
        self.spellings.get(&label).map_or(label.name(), String::as_str)
    }

    pub fn missing_labels(&self) -> impl Iterator<Item = Label> {
        Label::MANAGED.into_iter().filter(|label| !self.spellings.contains_key(label))
    }
}
