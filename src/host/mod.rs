//! What stands between a run and the program that hosts it.

pub mod coroutine;
pub(crate) mod environment;
pub mod inputs;

use self::coroutine::Coroutine;
pub use self::environment::{Environment, Setup};
use crate::github::{Client, Exchange, Replies};
use crate::problem::Problem;
use crate::report::Report;
use crate::run::run;

/// A run against GitHub, suspended at each exchange.
pub type Session = Coroutine<'static, Exchange, Replies, Report>;

pub fn session(setup: Result<Setup, Vec<Problem>>) -> Session {
    Coroutine::new(async |port| match setup {
        Ok(Setup { job, endpoint }) => run(&mut Client::new(port, endpoint, &job), &job).await,
        Err(problems) => problems.into(),
    })
}
