//! The box in the ledger with which a maintainer approves a backlog. Ticking it takes write access.

use itertools::Itertools;

use super::queue::{MAX_AUTOMATIC_SPAWN_RECOVERY, MAX_QUEUED};
use crate::model::{PullNumber, leading_number};

/// More than a maintainer will look through before ticking.
pub const MAX_APPROVED: usize = 20;

/// Tells our box from any other.
const TAG: &str = "<!-- ace-growth-approval -->";

/// The box for these new parents, if they need approval and can get it.
pub fn offer(new: &[PullNumber], queued: usize) -> Option<String> {
    let fits = new.len() <= MAX_APPROVED && queued + new.len() <= MAX_QUEUED;
    (new.len() > MAX_AUTOMATIC_SPAWN_RECOVERY && fits)
        .then(|| format!("- [ ] Create seeds for {} {TAG}", new.iter().join(", ")))
}

pub fn is_approval_box(line: &str) -> bool {
    line.contains(TAG)
}

/// The parents that the box names, if it is ticked. They are read from the line itself, so a tick
/// on an outdated page approves what that page showed.
pub fn ticked_parents(dashboard: &str) -> Vec<PullNumber> {
    let line = dashboard.lines().find(|line| is_approval_box(line)).unwrap_or_default();
    let item = line.trim_start().trim_start_matches(['-', '*', '+']).trim_start();
    let named = item.strip_prefix("[x]").or(item.strip_prefix("[X]")).unwrap_or_default();
    named.split('#').skip(1).filter_map(leading_number).take(MAX_APPROVED).collect()
}
