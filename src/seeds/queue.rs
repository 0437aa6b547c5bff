//! Which parents get their seeds in this run: the cap, the queue and `max-open-seeds`.
//!
//! A waiting parent is *new* until it joins the queue, which it does when a maintainer approves it
//! or `max-open-seeds` holds it back. Only new parents count toward the cap.

use super::gate::Pass;
use super::{Context, Gate};
use crate::model::PullNumber;

/// A larger backlog suggests stale labels, and must not turn into a flood of issues.
pub const MAX_AUTOMATIC_SPAWN_RECOVERY: usize = 4;

pub const MAX_QUEUED: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// The gate is shut, which is no failure whatever the backlog.
    Withheld,
    Create(SpawnBatch),
    /// More new parents than the cap: create none, and fail.
    Refused,
    /// There may be more new parents than the cap, among those that GitHub did not list.
    Postponed,
}

/// At most four parents, in merge order. Only an open gate can make one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnBatch(Vec<PullNumber>);

impl SpawnBatch {
    fn new(_: &Pass, parents: &[PullNumber]) -> Self {
        Self(parents.iter().copied().take(MAX_AUTOMATIC_SPAWN_RECOVERY).collect())
    }
}

/// Both lists are in merge order, and keep the parents of the batch until those have their seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub queued: Vec<PullNumber>,
    pub new: Vec<PullNumber>,
    pub spawn: Spawn,
}

impl Decision {
    /// `waiting` are the parents that have no seed, in merge order. Any of `unseen` more
    /// parents may have none either.
    pub fn make(
        waiting: &[PullNumber],
        unseen: usize,
        gate: Gate,
        open_seeds: usize,
        context: &Context<'_>,
    ) -> Self {
        let mut queue = Queue::of(waiting);
        queue.admit(&context.memory.queue);
        queue.admit(&context.approved);

        let limit = context.settings.max_open;
        let room = limit.map_or(usize::MAX, |limit| limit.get().saturating_sub(open_seeds));
        let (within_limit, held_back) = waiting.split_at(room.min(waiting.len()));
        let spawn = match (gate.pass(), waiting.len() - queue.members.len()) {
            (None, _) => Spawn::Withheld,
            (Some(pass), new) if new + unseen <= MAX_AUTOMATIC_SPAWN_RECOVERY => {
                queue.admit(held_back);
                Spawn::Create(SpawnBatch::new(&pass, within_limit))
            }
            (Some(_), 0..=MAX_AUTOMATIC_SPAWN_RECOVERY) => Spawn::Postponed,
            (Some(_), _) => Spawn::Refused,
        };
        let (queued, new) = waiting.iter().partition(|parent| queue.members.contains(parent));
        Self { queued, new, spawn }
    }

    pub fn batch(&self) -> &[PullNumber] {
        match &self.spawn {
            Spawn::Create(SpawnBatch(parents)) => parents,
            Spawn::Withheld | Spawn::Refused | Spawn::Postponed => &[],
        }
    }

    /// The parents that must really lack a seed for this decision to be right.
    pub fn rests_on(&self) -> &[PullNumber] {
        match self.spawn {
            Spawn::Refused => &self.new[..=MAX_AUTOMATIC_SPAWN_RECOVERY],
            Spawn::Withheld | Spawn::Create(_) | Spawn::Postponed => self.batch(),
        }
    }
}

struct Queue<'a> {
    waiting: &'a [PullNumber],
    members: Vec<PullNumber>,
}

impl<'a> Queue<'a> {
    fn of(waiting: &'a [PullNumber]) -> Self {
        Self { waiting, members: Vec::new() }
    }

    /// A parent that has got its seed or lost its label is not let in again.
    fn admit(&mut self, parents: &[PullNumber]) {
        for parent in parents.iter().filter(|parent| self.waiting.contains(parent)) {
            if self.members.len() < MAX_QUEUED && !self.members.contains(parent) {
                self.members.push(*parent);
            }
        }
    }
}
