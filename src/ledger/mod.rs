//! The Growth Ledger: which issue it is, what it stores, and how its figures move. It also joins
//! the other features' sections into the text that people read.

mod arithmetic;
mod asking;
mod block;
mod body;
mod chart;
mod counted;
mod counting;
mod dashboard;
pub mod diagnostics;
mod entry;
mod identity;
mod load;
mod notes;
mod recovery;
mod state;

pub use arithmetic::Mode;
pub use asking::{ask_every_run, ask_for_current_copy, search};
pub use counting::Custody;
pub use entry::{Entry, Sources, UpdateReason};
pub use identity::{Condition, Ledger, identify};
pub use recovery::Recovery;
pub use state::State;
