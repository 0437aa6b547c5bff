//! A pull request, reduced on arrival to what the rules need.

use super::{Account, Event, Label, Milestone, PullNumber, PullRecord, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PullState {
    Open {
        is_draft: bool,
    },
    /// Merged, and labelled `growth:spawn` now.
    Parent {
        merged_at: Time,
    },
    /// Closed, or merged without the label.
    Settled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pull {
    pub number: PullNumber,
    pub state: PullState,
    pub updated_at: Time,
    pub is_by_bot: bool,
}

impl From<&PullRecord> for Pull {
    fn from(record: &PullRecord) -> Self {
        let state = match (&record.merge, record.life.closed_at) {
            (Some(merge), _) if record.labels.has(Label::Spawn) => {
                PullState::Parent { merged_at: merge.at }
            }
            (None, None) => PullState::Open { is_draft: record.is_draft },
            _ => PullState::Settled,
        };
        Self {
            number: record.number,
            state,
            updated_at: record.life.updated_at,
            is_by_bot: record.author.as_ref().is_some_and(Account::is_bot),
        }
    }
}

impl PullRecord {
    /// Its opening and its end, as far as they earn credit.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        let opening = self.event(Milestone::PullOpened, Some(self.life.created_at), None);
        opening.into_iter().chain(self.ending())
    }

    /// Its merge or its closing, if that has happened and earns credit.
    pub fn ending(&self) -> Option<Event> {
        match &self.merge {
            Some(merge) => self.event(Milestone::PullMerged, Some(merge.at), merge.by.as_ref()),
            None => {
                self.event(Milestone::PullClosed, self.life.closed_at, self.life.closed_by.as_ref())
            }
        }
    }

    fn event(&self, step: Milestone, at: Option<Time>, actor: Option<&Account>) -> Option<Event> {
        Event::new(step, self.number.0, at)
            .filter(|it| it.earns_credit(self.author.as_ref(), actor))
    }
}
