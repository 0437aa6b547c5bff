//! The outcomes, kept up to date as things happen. ACE has to derive the same from the end state.

use std::collections::BTreeMap;

use ace_growth::model::Time;
use serde_json::{Value, json};

use crate::story::DAY;

const CLOSED_SEEDS_COVERED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Person {
    Maintainer,
    Outsider(u8),
    Bot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Words {
    Claim,
    Unclaim,
    Other,
}

#[derive(Clone, Copy, Debug)]
pub enum Closing {
    ByPullOf(Person),
    ByCommit,
    AsCompleted,
    AsNotPlanned,
}

#[derive(Debug, Default)]
pub struct Seed {
    pub opened_at: Time,
    pub open_pulls: usize,
    pub assignee: Option<Person>,
    pub assigned_at: Option<Time>,
    pub closing: Option<(Time, Closing)>,
    /// In the order of their last claims.
    claimants: Vec<Person>,
    last_word: Option<(Time, Person)>,
    speakers: Vec<Person>,
}

impl Seed {
    pub fn opened(opened_at: Time) -> Self {
        Self { opened_at, ..Self::default() }
    }

    pub fn hear(&mut self, speaker: Person, words: Words, now: Time) {
        if speaker == Person::Bot {
            return;
        }
        self.last_word = Some((now, speaker));
        self.speakers.push(speaker);
        self.claimants.retain(|&claimant| claimant != speaker || words == Words::Other);
        self.claimants.extend((words == Words::Claim).then_some(speaker));
    }

    fn stage(&self) -> &'static str {
        match (self.open_pulls, self.is_taken()) {
            (1.., _) => "in_review",
            (0, true) => "claimed",
            (0, false) => "available",
        }
    }

    fn is_taken(&self) -> bool {
        self.assignee.is_some() || !self.claimants.is_empty()
    }

    fn needs(&self, now: Time) -> impl Iterator<Item = &'static str> {
        let spoken_at = self.last_word.map(|(at, _)| at);
        let is_older = |time: Option<Time>, days| time.is_some_and(|it| now - it > DAY * days);
        let is_asked = matches!(self.last_word, Some((_, Person::Outsider(_))));
        let is_silent = self.stage() == "available" && spoken_at.is_none();
        let needs = [
            ("needs_reply", is_asked && is_older(spoken_at, 2)),
            ("stalled", self.stage() == "claimed" && is_older(spoken_at.max(self.assigned_at), 14)),
            ("untouched", is_silent && is_older(Some(self.opened_at), 30)),
        ];
        needs.into_iter().filter_map(|(need, holds)| holds.then_some(need))
    }

    /// `None` if it was dropped. GitHub does not say whether a silent assignee is an outsider.
    fn finisher(&self, closing: Closing) -> Option<Person> {
        let holder = self.assignee.or(self.claimants.last().copied());
        match closing {
            Closing::ByPullOf(author) => Some(author),
            Closing::ByCommit => Some(Person::Maintainer),
            Closing::AsCompleted => {
                holder.map(|it| if self.speakers.contains(&it) { it } else { Person::Maintainer })
            }
            Closing::AsNotPlanned => None,
        }
    }
}

#[derive(Debug, Default)]
pub struct Outcomes {
    pub seeds: BTreeMap<u32, Seed>,
    pub last_merges: BTreeMap<Person, Time>,
}

impl Outcomes {
    /// The output `outcomes`.
    pub fn as_of(&self, now: Time) -> Value {
        let mut output = json!({
            "available": [], "claimed": [], "in_review": [],
            "needs_reply": [], "stalled": [], "untouched": [],
        });
        let mut closed = Vec::new();
        for (&number, seed) in &self.seeds {
            if let Some((at, closing)) = seed.closing {
                closed.push((at, number, seed.finisher(closing)));
                continue;
            }
            for list in seed.needs(now).chain([seed.stage()]) {
                output[list].as_array_mut().unwrap().push(number.into());
            }
        }
        closed.sort_unstable();
        let closed = &closed[closed.len().saturating_sub(CLOSED_SEEDS_COVERED)..];
        let finishes: Vec<_> = closed.iter().filter_map(|&(at, _, by)| Some((at, by?))).collect();
        let is_outsider = |person| matches!(person, Person::Outsider(_));
        let came_back = self.last_merges.iter().filter(|&(&author, &merged_at)| {
            is_outsider(author) && finishes.iter().any(|&(at, by)| by == author && at < merged_at)
        });
        output["finished"] = finishes.len().into();
        output["finished_by_outsiders"] =
            finishes.iter().filter(|&&(_, by)| is_outsider(by)).count().into();
        output["dropped"] = (closed.len() - finishes.len()).into();
        output["came_back"] = came_back.count().into();
        output
    }
}
