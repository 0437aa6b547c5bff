//! GitHub's concurrency queue: in each group one run is active and one waits, and a newcomer
//! replaces the one that waits.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Starts,
    Waits,
    /// It waits in place of this run, which is dropped.
    Replaces(usize),
}

/// For each group that has an active run, the run that waits behind it.
#[derive(Debug, Default)]
pub struct Queue(HashMap<u32, Option<usize>>);

impl Queue {
    pub fn admit(&mut self, group: u32, run: usize) -> Admission {
        let Some(waiting) = self.0.get_mut(&group) else {
            self.0.insert(group, None);
            return Admission::Starts;
        };
        waiting.replace(run).map_or(Admission::Waits, Admission::Replaces)
    }

    /// Ends the group's active run, and returns the one that starts next.
    pub fn release(&mut self, group: u32) -> Option<usize> {
        let next = self.0.remove(&group)??;
        self.0.insert(group, None);
        Some(next)
    }
}
