//! Properties that hold over seeded random histories.
//!
//! `HISTORIES=100000 cargo test --profile soak --test histories` runs many, and
//! `FIRST_HISTORY=SEED HISTORIES=1` replays one. `TRACE=1` prints each of its runs.

mod census;
mod convergence;
mod growth;
mod history;
mod oracle;
mod outcomes;
mod seeded;
#[path = "../story/mod.rs"]
mod story;
