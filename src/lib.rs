//! The core of ace-growth. It makes every decision, and has no I/O, clock or randomness.
//!
//! A [`run`](run::run) is one pass: read a repository through a [`remote::Remote`], plan, apply the
//! plan, and [`report`]. The remote is [`github`] in production, and an in-memory repository
//! everywhere else.
//!
//! Each module imports only from those that stand above it here.

pub mod diagnostic;

pub mod model;

pub mod remote;

pub mod github;

mod reading;

// The features.
mod guard;
pub mod outcomes;
pub mod seeds;

mod ledger;

pub mod report;

pub mod run;

pub mod host;

// Not in the Action's wasm.
#[cfg(feature = "simulator")]
pub mod preview;

#[cfg(feature = "simulator")]
pub mod fixture;

#[cfg(feature = "simulator")]
pub mod playground;

#[cfg(feature = "simulator")]
pub mod burst;

#[cfg(target_family = "wasm")]
mod wasm;
