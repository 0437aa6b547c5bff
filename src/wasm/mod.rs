//! The WebAssembly boundary. It only converts. This file is all that the Action's wasm exports.

#[cfg(feature = "simulator")]
mod playground;
#[cfg(feature = "simulator")]
mod simulator;

use gloo_utils::format::JsValueSerdeExt;
use serde::Serialize;
// Unlike JSON, it replaces a lone surrogate instead of refusing the whole value.
use serde_wasm_bindgen::from_value;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::github::{Exchange, Replies};
use crate::host::coroutine::Progress;
use crate::host::{self, Environment};
use crate::model::{Duration, Time};
use crate::report::Outcome;

/// What a session wants next.
#[derive(Debug, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Step {
    Send { exchange: Exchange },
    Done { outcome: Box<Outcome> },
}

/// A run against GitHub. The host sends each step's requests and replies, until it is done.
#[derive(Debug)]
#[wasm_bindgen]
pub struct Session(host::Session);

#[wasm_bindgen]
impl Session {
    /// The Action, from the runner's variables and the event's payload.
    pub fn action(
        #[wasm_bindgen(unchecked_param_type = "Record<string, string | undefined>")] env: JsValue,
        #[wasm_bindgen(unchecked_param_type = "unknown")] payload: JsValue,
        now: f64,
    ) -> Result<Session, JsValue> {
        let payload = from_value(payload).map_err(|error| error.to_string());
        Ok(Self(host::session(Environment(from_value(env)?).action(payload), time(now))))
    }

    pub fn next(&mut self) -> Result<Ts<Step>, JsError> {
        output(&match self.0.resume() {
            Progress::Asks(exchange) => Step::Send { exchange },
            Progress::Done(report) => Step::Done { outcome: Box::new(report.into()) },
        })
    }

    pub fn reply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Response[]")] responses: Vec<JsValue>,
        now: f64,
    ) {
        // A binary body does not convert, and is as good as no answer.
        let responses = responses.into_iter().map(|it| from_value(it).unwrap_or_default());
        self.0.reply(Replies { responses: responses.collect(), now: time(now) });
    }
}

fn output<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::new_unchecked(JsValue::from_serde(value)?))
}

/// From `Date.now()`.
#[expect(clippy::cast_possible_truncation, reason = "whole milliseconds")]
fn time(milliseconds: f64) -> Time {
    Time::since_epoch(Duration::from_millis(milliseconds as i64))
}
