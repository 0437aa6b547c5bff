//! Stories told through the real loop, against the in-memory repository.

mod burst;
mod confirming;
mod counting;
mod dashboard;
mod descendants;
mod documents;
mod fixtures;
mod guard;
mod inputs;
mod ledger_body;
mod ledger_identity;
mod ledger_state;
mod markers;
mod patience;
mod preview;
mod reading;
mod seeds;
#[path = "../story/mod.rs"]
mod story;
mod values;
