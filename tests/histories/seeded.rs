//! Runs a property over many histories, and checks that they were varied enough to test it.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::catch_unwind;
use std::thread;

use fastrand::Rng;

/// How many histories run unless `HISTORIES` says otherwise. Fewer say nothing about shares.
const USUAL_COUNT: usize = 150;

/// The noteworthy things that happened in one history.
pub type Features = BTreeSet<&'static str>;

/// `least_shares` says in what percentage of the histories each feature must occur.
///
/// Goes on after a failure, so that one long run names every seed that fails.
pub fn for_each_history(least_shares: &[(&str, usize)], check: fn(Rng) -> Features) {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let (first, count) = (setting("FIRST_HISTORY", 0), setting("HISTORIES", USUAL_COUNT));
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let check_seed = |seed: usize| {
        let features = catch_unwind(|| check(Rng::with_seed(seed as u64)));
        features.inspect_err(|_| eprintln!("That was seed {seed}.")).map_err(|_| seed)
    };
    let results: Vec<_> = thread::scope(|scope| {
        let share = |offset| (first + offset..first + count).step_by(threads).map(check_seed);
        let spawn = |offset| scope.spawn(move || share(offset).collect::<Vec<_>>());
        let workers: Vec<_> = (0..threads).map(spawn).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });

    let mut occurrences = BTreeMap::<_, usize>::new();
    for feature in results.iter().flatten().flatten() {
        *occurrences.entry(*feature).or_default() += 1;
    }
    println!("Of {count} histories: {occurrences:#?}");
    let failed: BTreeSet<_> = results.into_iter().filter_map(Result::err).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    for (feature, percent) in least_shares.iter().filter(|_| count >= USUAL_COUNT) {
        let found = occurrences.get(feature).copied().unwrap_or(0);
        assert!(found * 100 >= count * percent, "only {found} of {count} histories have {feature}");
    }
}

pub trait Dice {
    fn one_in(&mut self, times: u32) -> bool;
    fn among<T: Copy>(&mut self, choices: &[T]) -> T;
}

impl Dice for Rng {
    fn one_in(&mut self, times: u32) -> bool {
        self.u32(..times) == 0
    }

    fn among<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.usize(..choices.len())]
    }
}
