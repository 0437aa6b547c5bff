//! A random life of a repository, with runs that are dropped, delayed, re-run, failed and killed.
//!
//! It leaves out, or excuses, only what `docs/guarantees.md` names as unbeatable.

mod community;
mod ledger_checks;
mod ledger_edits;
mod runs;
mod safety;
mod seed_edits;
mod weather;

use std::sync::LazyLock;

use ace_growth::fixture::{Item, Repo};
use ace_growth::model::{Activity, Association, Duration, Time};
use fastrand::Rng;

pub use self::community::{comment, is_trusted_seed};
pub use self::weather::{Climate, draw_faults};
use crate::oracle::books::Books;
use crate::oracle::parentage::Parentage;
use crate::seeded::{Dice, Features};
use crate::story::*;

/// Stands in all text and every name that must never reach what ACE writes.
pub const CANARY: &str = "canary";

/// Creating a ledger is the dearest run of all, so most histories start from a copy of this.
pub static SETTLED_REPO: LazyLock<Repo> = LazyLock::new(settled_repo);

pub struct History {
    pub repo: Repo,
    pub books: Books,
    pub parentage: Parentage,
    pub features: Features,
    pub max_open_seeds: Option<usize>,
    rng: Rng,
    climate: Climate,
    /// The triggers of runs that have not started, and of those that have.
    queued: Vec<Activity>,
    started: Vec<Activity>,
    /// What people have written in the ledger.
    notes: Vec<String>,
    /// The approval box as a page that was opened a while ago shows it.
    outdated_box: Option<String>,
    has_forgotten: bool,
    /// When a run first had to skip an item.
    first_skip: Option<Time>,
}

impl History {
    pub fn live(mut rng: Rng) -> Self {
        let mut repo = if rng.one_in(8) { new_repo() } else { SETTLED_REPO.clone() };
        let old_issue = Item::issue("").by(Association::Member);
        repo.long_ago(|repo| repo.open_many(rng.usize(..30), &old_issue));
        repo.latency = Duration::from_millis(rng.i64(0..2000));
        let mut history = Self {
            repo,
            books: Books::default(),
            parentage: Parentage::default(),
            features: Features::new(),
            max_open_seeds: rng.one_in(4).then(|| rng.usize(1..5)),
            climate: rng.among(&[Climate::Unreliable, Climate::Deceptive]),
            rng,
            queued: Vec::new(),
            started: Vec::new(),
            notes: Vec::new(),
            outdated_box: None,
            has_forgotten: false,
            first_skip: None,
        };
        let steps = history.rng.usize(10..36);
        let flood_at = history.rng.one_in(7).then(|| history.rng.usize(steps / 2..steps));
        for step in 0..steps {
            if flood_at == Some(step) {
                history.flood();
            }
            history.step();
        }
        history.note("over 400 events", history.books.len() > 400);
        history.note("several days", history.repo.now > NOON + DAY * 2);
        history
    }

    fn step(&mut self) {
        self.pause();
        match self.rng.u8(..20) {
            0..5 => self.faulty_run(),
            5 => _ = self.calm_run(),
            6..9 => self.edit_seeds(),
            9..11 => self.edit_ledger(),
            _ => self.act(),
        }
    }

    /// Often no time at all, which gives equal timestamps.
    fn pause(&mut self) {
        let usual = SECOND * self.rng.among(&[0, 0, 1, 20, 300, 1500]);
        let pause = if self.rng.one_in(30) { HOUR * self.rng.i32(3..60) } else { usual };
        self.repo.wait(pause);
    }

    fn pick(&mut self, wanted: impl Fn(&Item) -> bool) -> Option<u32> {
        let numbers: Vec<_> =
            self.repo.items().filter(|it| wanted(it)).map(|it| it.number).collect();
        self.rng.choice(numbers)
    }

    fn note(&mut self, feature: &'static str, has_occurred: bool) {
        self.features.extend(has_occurred.then_some(feature));
    }
}
