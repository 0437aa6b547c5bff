//! The Growth Ledger: which issue it is, what it stores, and how its figures move.

mod arithmetic;
mod block;
mod body;
mod bookmark;
mod counting;
mod identity;
mod recovery;
mod state;
mod words;

pub use arithmetic::{Load, Mode, ModeReason};
pub use body::{Body, compose};
pub use bookmark::{Bookmark, Coverage, Scan, Sweep, SweepProgress};
pub use counting::{Custody, Tally, Witnesses};
pub use identity::{Ledger, Standing, identify, open_ledgers};
pub use recovery::{MAX_QUEUED_LABELS, Reading, Recovery, Shown};
pub use state::State;
