//! What a run tells a maintainer about outcomes that it could not work out.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::thread::Gap;
use crate::diagnostic::Diagnostic;
use crate::model::Time;
use crate::remote::Failure;

pub fn outcomes_stale(read_at: Option<Time>, failure: Option<&Failure>) -> Diagnostic {
    let consequence = match read_at {
        Some(time) => format!("the figures are those of {}", time.to_the_minute()),
        None => "there are no figures yet".to_owned(),
    };
    let cause = failure.map(|failure| format!(" ({failure})")).unwrap_or_default();
    let message = format!("the seeds' outcomes could not be read{cause}, so {consequence}");
    Diagnostic::notice("outcomes-stale", message)
        .help("nothing to do; seeds and the ledger go on, and each run tries again")
}

pub fn outcomes_partial(gaps: &BTreeSet<Gap>) -> Diagnostic {
    let message = format!(
        "the outcomes are incomplete, since this data does not say {}",
        gaps.iter().join(", or ")
    );
    Diagnostic::notice("outcomes-partial", message)
        .help("seeds that cannot be placed are left out; `ace-growth plan --repo` reads it all")
}
