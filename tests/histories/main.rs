//! Properties that hold over seeded random histories.
//!
//! `HISTORIES=100000 cargo test --profile soak --test histories` runs many, and
//! `FIRST_HISTORY=SEED HISTORIES=1` replays one.

mod growth;
mod history;
#[path = "../story/mod.rs"]
mod story;

use std::panic::catch_unwind;

use ace_growth::host::inputs::Input;
use ace_growth::report::WriteKind;
use history::{History, Weather};
use story::*;

/// Goes on after a failure, so that one long run names every seed that fails.
fn for_each_seed(check: fn(u64)) {
    let setting = |name, default| std::env::var(name).map_or(default, |it| it.parse().unwrap());
    let first = setting("FIRST_HISTORY", 0);
    let seeds = first..first + setting("HISTORIES", 150);
    let failed: Vec<_> = seeds.filter(|&seed| catch_unwind(|| check(seed)).is_err()).collect();
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
}

#[test]
fn nothing_is_lost_or_done_twice_whatever_github_does() {
    for_each_seed(|seed| {
        // Safety is checked after each run of the history.
        let mut history = History::live(seed, Weather::Stormy);

        let report = history.calm_run(&[]);
        let is_refused = codes(&report).contains(&"backlog-too-large");
        assert_eq!(report.has_failed(), is_refused, "seed {seed}: {report}");
        let unserved = history.unserved_parents();
        assert!(if is_refused { unserved > 4 } else { unserved == 0 }, "seed {seed}: {report}");

        history.calm_run(&[(Input::FullScan, "true")]);
        history.drain_label_queue();
        assert_eq!(history.unlabelled_seeds(), 0, "seed {seed}");

        // One more run may note the new seeds in the load, or move the watermark past a burst.
        history.repo.wait(HOUR);
        history.calm_run(&[]);
        history.repo.wait(HOUR);
        let last = history.calm_run(&[]);
        let is_daily = last.writes.len() == 1 && history.is_daily_refresh(&last);
        assert!(last.writes.is_empty() || is_daily, "seed {seed}: {last}");
    });
}

#[test]
fn incremental_runs_end_where_a_full_scan_does_and_count_everything() {
    for_each_seed(|seed| {
        let mut history = History::live(seed, Weather::Lagging);
        history.calm_run(&[]);
        history.drain_label_queue();
        // Past the ledger's memory, an item that moved between pages may go uncounted.
        if history.truth.values().sum::<u64>() <= 400 {
            assert_eq!(history.state_counts(), history.truth, "seed {seed}");
        }
        assert!(history.repo.now < NOON + DAY, "seed {seed} ran into the daily sweep");

        history.repo.edit_state(|state| state["recovery"] = ().into());
        let from_scratch = history.calm_run(&[]);

        let kinds: Vec<_> = from_scratch.writes.iter().map(|write| write.kind).collect();
        assert_eq!(kinds, [WriteKind::UpdateLedger], "seed {seed}: {from_scratch}");
    });
}
