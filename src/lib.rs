//! The core of ace-growth. It makes every decision, and has no I/O, clock or randomness.
//!
//! A [`run`](run::run) is one pass: `observe` a repository through a [`remote::Remote`], `plan`
//! from the `rules` and the `ledger`, `apply` the plan, and [`report`]. The remote is [`github`]
//! in production and [`sim`] everywhere else. Dependencies point inward, to [`model`].

mod apply;
pub mod config;
pub mod coroutine;
pub mod github;
pub mod job;
mod ledger;
mod link;
pub mod model;
mod observe;
mod plan;
pub mod problem;
mod prose;
pub mod remote;
pub mod report;
mod rules;
pub mod run;
pub mod sim;
mod sorted;
mod url;
#[cfg(target_family = "wasm")]
mod wasm;
