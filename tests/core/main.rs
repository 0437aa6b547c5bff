//! Stories told through the real loop, against the in-memory repository.

mod briefs;
mod burst;
mod census;
mod confirming;
mod counting;
mod dashboard;
mod degrading;
mod descendants;
mod documents;
mod fixtures;
mod guard;
mod inputs;
mod layout;
mod ledger_body;
mod ledger_identity;
mod ledger_state;
mod markers;
mod mending;
mod outcomes;
mod patience;
mod playground;
mod preview;
mod queue;
mod reading;
mod seeds;
#[path = "../story/mod.rs"]
mod story;
mod values;
mod weak_evidence;
