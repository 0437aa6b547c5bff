//! What stands between a run and the program that hosts it: the runner's variables, the inputs,
//! and the coroutine that hands the host one exchange at a time.

pub mod coroutine;
mod environment;
pub mod inputs;

use self::coroutine::{Coroutine, Port};
pub use self::environment::{Environment, Setup};
use crate::diagnostic::Diagnostic;
use crate::github::{Client, Exchange, Replies, Transport};
use crate::model::Time;
use crate::report::Report;
use crate::run::run;

/// A run against GitHub, suspended at each exchange.
pub type Session = Coroutine<'static, Exchange, Replies, Report>;

/// `now` is by the host's clock.
pub fn session(setup: Result<Setup, Vec<Diagnostic>>, now: Time) -> Session {
    Coroutine::new(async move |port| match setup {
        Ok(Setup { job, endpoint }) => {
            run(&mut Client::new(port, endpoint, job.repository.clone(), now), &job).await
        }
        Err(diagnostics) => diagnostics.into(),
    })
}

impl Transport for Port<Exchange, Replies> {
    async fn exchange(&mut self, exchange: Exchange) -> Replies {
        self.ask(exchange).await
    }
}
