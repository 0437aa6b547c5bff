//! Our design beside the two that we reject, under GitHub's queue.

use ace_growth::burst::{Burst, Design, Verdict, demo};
use insta::assert_snapshot;

fn burst(seed: u32, merges: u8) -> Burst {
    Burst { seed, merges, issues: 4, spread_seconds: 30, run_seconds: 20 }
}

#[test]
fn ours_loses_and_duplicates_nothing() {
    for seed in 0..12 {
        let result = burst(seed, 4).simulate(Design::Converging);
        assert!(result.runs_dropped > 0);
        assert_eq!(
            (result.verdict, result.seeds_created),
            (Verdict::NothingLost, 4),
            "seed {seed}"
        );
    }
}

#[test]
fn ours_refuses_loudly_when_more_than_four_are_outstanding() {
    let result = Burst { spread_seconds: 0, ..burst(0, 6) }.simulate(Design::Converging);
    assert_eq!((result.verdict, result.seeds_refused), (Verdict::OverTheCap, 6));
    assert!(result.runs_failed > 0);
    assert!(result.way_out.unwrap().ends_with("6 seeds follow in 2 runs."));
}

#[test]
fn acting_on_the_trigger_loses_what_was_dropped() {
    let result = burst(1, 4).simulate(Design::TriggerOnly);
    let dropped_merges =
        result.runs.iter().filter(|run| run.seed.is_some() && run.started_at.is_none());
    assert!(result.seeds_lost > 0);
    assert_eq!(
        (result.seeds_lost, result.events_uncounted, result.updates_overwritten),
        (dropped_merges.count(), result.runs_dropped, 0)
    );
}

#[test]
fn a_group_per_pull_request_races() {
    let result = Burst { spread_seconds: 2, ..burst(1, 4) }.simulate(Design::GroupPerPull);
    assert!(result.seeds_duplicated > 0 && result.updates_overwritten > 0, "{result:?}");
    assert_eq!(result.verdict, Verdict::SilentDamage);
}

#[test]
fn damage_is_not_called_silent_when_a_run_failed() {
    let result = Burst { spread_seconds: 2, ..burst(1, 7) }.simulate(Design::GroupPerPull);
    assert_eq!(result.verdict, Verdict::DamageAndFailure);
}

#[test]
fn a_seed_replays_its_burst() {
    let simulate = |seed| burst(seed, 4).simulate(Design::GroupPerPull);
    assert_eq!(simulate(5), simulate(5));
    assert_ne!(simulate(5), simulate(6));
}

#[test]
fn the_demo_tells_its_story() {
    assert_snapshot!(demo());
}
