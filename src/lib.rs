//! The core of ace-growth. It makes every decision, and has no I/O, clock or randomness.
//!
//! A [`run`](run::run) is one pass: `observe` a repository through a [`remote::Remote`], `plan`
//! from the `rules` and the `ledger`, `apply` the plan, and [`report`]. The remote is [`github`]
//! in production and [`sim`] everywhere else. Dependencies point inward, to [`model`].

#[cfg(feature = "simulator")]
pub mod burst;
pub mod diagnostic;
#[cfg(feature = "simulator")]
pub mod fixture;
pub mod github;
mod guard;
pub mod host;
mod ledger;
pub mod model;
#[cfg(feature = "simulator")]
pub mod preview;
pub mod problem;
mod reading;
pub mod remote;
pub mod report;
pub mod run;
mod seeds;
#[cfg(target_family = "wasm")]
mod wasm;
