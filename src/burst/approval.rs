//! What follows a burst that went over the cap: a maintainer ticks the ledger's box.

use super::job;
use crate::diagnostic::prose::counted;
use crate::fixture::Repo;
use crate::model::{Activity, Duration};
use crate::playground::with_box_toggled;
use crate::report::WriteKind;
use crate::seeds::MAX_AUTOMATIC_SPAWN_RECOVERY as CAP;

/// Ticks the box and lets the hourly runs work, so that the advice is what really happens.
pub fn way_out(mut repo: Repo, ledger: u32, waiting: usize) -> String {
    let refusal = format!(
        "A run creates at most {CAP} seeds, and with more waiting it creates none and fails."
    );
    let Some(body) = repo.item(ledger).and_then(|it| with_box_toggled(it.text(), 0)) else {
        return format!("{refusal} Its log tells a maintainer what to do.");
    };
    repo.edit(ledger, |item| item.body = Some(body));

    let hourly_run = || {
        repo.wait(Duration::from_hours(1));
        repo.run(&job(&repo, Activity::None)).done(WriteKind::CreateSeed).len()
    };
    let batches: Vec<_> =
        std::iter::repeat_with(hourly_run).take(waiting).take_while(|&seeds| seeds > 0).collect();
    format!(
        "{refusal} A maintainer ticks one box in the ledger, and {} follow in {}.",
        counted(batches.iter().sum(), "seed"),
        counted(batches.len(), "run"),
    )
}
