//! The faults that one run meets.

use std::collections::HashSet;

use ace_growth::fixture::{Faults, Repo};
use fastrand::Rng;

use crate::seeded::Dice;
use crate::story::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Climate {
    /// Requests fail, pages come back empty, and lists are up to ten minutes late.
    Unreliable,
    /// Lists also leave items out without a sign, and some items cannot be read at all.
    Deceptive,
}

pub fn draw_faults(rng: &mut Rng, repo: &Repo, climate: Climate) -> Faults {
    let mut sometimes = |percent| if rng.one_in(4) { percent } else { 0 };
    let faults = Faults {
        failures: sometimes(30),
        lost_responses: sometimes(30),
        rate_limits: sometimes(15),
        empty_pages: sometimes(20),
        list_lag: SECOND * rng.i32(-300..=600).max(0),
        stale_content: rng.bool(),
        read_only: rng.one_in(15),
        largest_page: rng.one_in(8).then(|| rng.usize(5..100)),
        points_left: rng.one_in(8).then(|| rng.usize(..300)),
        outage: if rng.one_in(8) { rng.u32(1..12) } else { 0 },
        broken_timelines: a_few(rng, repo),
        refusing: a_few(rng, repo),
        seed: rng.u64(..),
        ..Faults::default()
    };
    if climate == Climate::Unreliable {
        return faults;
    }
    let tenths = rng.among(&[0, 0, 3, 8]);
    let omitted = repo.items().map(|item| item.number).filter(|_| rng.u8(..10) < tenths).collect();
    Faults { omitted, poisoned: a_few(rng, repo), ..faults }
}

/// Most often none.
fn a_few(rng: &mut Rng, repo: &Repo) -> HashSet<u32> {
    let count = if rng.one_in(6) { rng.usize(1..4) } else { 0 };
    rng.choose_multiple(repo.items().map(|item| item.number), count).into_iter().collect()
}
