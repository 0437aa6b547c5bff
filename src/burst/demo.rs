//! The story that `ace-growth demo` tells. Every line of it comes from running the real loop.

use super::job;
use super::{Burst, Design};
use crate::diagnostic::prose::counted;
use crate::model::{Activity, Duration};
use crate::report::Report;

const BURST: Burst = Burst { seed: 3, merges: 4, issues: 2, spread_seconds: 20, run_seconds: 40 };

pub fn demo() -> String {
    let (result, reports, mut repo) = BURST.play(Design::Converging);
    let mut lines = vec![
        format!(
            "Within {} seconds, {} labelled `growth:spawn` are merged and {} are opened.",
            BURST.spread_seconds,
            counted(BURST.merges.into(), "pull request"),
            counted(BURST.issues.into(), "issue"),
        ),
        "GitHub keeps one run active and one waiting, and drops the rest.\n".to_owned(),
    ];
    for (index, run) in result.runs.iter().enumerate() {
        let event = if run.seed.is_some() { "merged" } else { "opened" };
        let fate = if run.started_at.is_some() { "executed" } else { "dropped" };
        lines.push(format!(
            "  {:>3.0} s  #{} {event}: run {} {fate}",
            run.queued_at,
            run.number,
            index + 1
        ));
    }
    for (index, report) in (0..result.runs.len()).filter_map(|run| reports.get_key_value(&run)) {
        lines.push(format!("\n== Run {} ==\n\n{}", index + 1, told(report.clone())));
    }

    repo.wait(Duration::from_hours(1));
    let hourly = repo.run(&job(&repo, Activity::None));
    lines.push(format!("\n== The hourly run ==\n\n{}\n", told(hourly)));

    for (design, name) in
        [(Design::Converging, "ace-growth"), (Design::TriggerOnly, "Acting on the trigger alone")]
    {
        let result = BURST.simulate(design);
        lines.push(format!(
            "{name}: {} dropped, {} lost, {} duplicated, {} uncounted.",
            counted(result.runs_dropped, "run"),
            counted(result.seeds_lost, "seed"),
            result.seeds_duplicated,
            counted(result.events_uncounted, "event"),
        ));
    }
    lines.join("\n")
}

/// Seeds that are minutes old have no outcomes worth telling.
fn told(report: Report) -> String {
    Report { outcomes_text: None, ..report }.to_string()
}
