//! The WebAssembly boundary. It only converts.

use gloo_utils::format::JsValueSerdeExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use strum::VariantArray;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::burst::{self, Burst, BurstResult, Design};
use crate::fixture::{Host, Options, Trial};
use crate::github::{Exchange, Replies};
use crate::host::coroutine::Progress;
use crate::host::inputs::Input;
use crate::host::{self, Environment};
use crate::model::{Duration, Time};
use crate::report::{Outcome, Report};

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
        let payload = convert(payload);
        Ok(Self(host::session(Environment(input(env)?).action(payload, time(now)))))
    }

    /// A plan for a real repository. It can write nothing.
    pub fn preview(
        #[wasm_bindgen(unchecked_param_type = "Record<string, string | undefined>")] env: JsValue,
        repository: &str,
        options: Ts<Options>,
        now: f64,
    ) -> Result<Session, JsValue> {
        let inputs = input::<Options>(options.into())?.inputs;
        Ok(Self(host::session(Environment(input(env)?).preview(repository, &inputs, time(now)))))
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
        let responses = responses.into_iter().map(|it| convert(it).unwrap_or_default());
        self.0.reply(Replies { responses: responses.collect(), now: time(now) });
    }
}

/// What a run would do to a fixture.
#[wasm_bindgen]
pub fn plan(fixture: &[u8], options: Ts<Options>, now: f64) -> Result<Ts<Trial>, JsValue> {
    Ok(output(&Trial::plan(with_room(fixture), input(options.into())?, time(now)))?)
}

/// Runs a fixture in memory, and returns the fixture that follows.
#[wasm_bindgen]
pub fn apply(fixture: &[u8], options: Ts<Options>, now: f64) -> Result<Ts<Trial>, JsValue> {
    Ok(output(&Trial::apply(with_room(fixture), input(options.into())?, time(now)))?)
}

/// A fixture or a listing as a fixture, with the options written in. Nothing, if it is invalid.
#[wasm_bindgen]
pub fn bake(fixture: &[u8], options: Ts<Options>) -> Result<Option<String>, JsValue> {
    Ok(Trial::bake(with_room(fixture), input(options.into())?))
}

/// The refusal of a fixture of this many bytes, if it is too large.
#[wasm_bindgen(js_name = refuseSize)]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a count of bytes")]
pub fn refuse_size(host: Ts<Host>, bytes: f64) -> Result<Option<Ts<Outcome>>, JsValue> {
    let refusal = input::<Host>(host.into())?.check_size(bytes as u64).err();
    Ok(refusal.map(|problem| output(&Outcome::from(Report::from(vec![problem])))).transpose()?)
}

/// One burst under each design, ours first.
#[wasm_bindgen]
pub fn simulate(burst: Ts<Burst>) -> Result<Vec<Ts<BurstResult>>, JsValue> {
    let burst: Burst = input(burst.into())?;
    Design::ALL.into_iter().map(|design| Ok(output(&burst.simulate(design))?)).collect()
}

#[wasm_bindgen]
pub fn demo() -> String {
    burst::demo()
}

#[wasm_bindgen(js_name = inputNames, unchecked_return_type = "Input[]")]
pub fn input_names() -> js_sys::Array {
    Input::VARIANTS.iter().map(|&input| JsValue::from_str(input.into())).collect()
}

/// Through serde-wasm-bindgen, which replaces a lone surrogate where JSON would refuse the batch.
/// The stop at `Value` is what lets an unknown key be noticed.
fn convert<T: DeserializeOwned>(value: JsValue) -> Result<T, String> {
    let value: Value = serde_wasm_bindgen::from_value(value).map_err(|error| error.to_string())?;
    T::deserialize(&value).map_err(|error| error.to_string())
}

/// A wrong argument is the calling program's mistake, so it throws.
fn input<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    convert(value).map_err(|message| js_sys::TypeError::new(&message).into())
}

fn output<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    Ok(Ts::new_unchecked(JsValue::from_serde(value)?))
}

/// Grows the memory once. The allocator would ask for 64 kB at a time, and V8 answers each request
/// for a large memory with a full garbage collection.
fn with_room(fixture: &[u8]) -> &[u8] {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(fixture.len().saturating_mul(2));
    std::hint::black_box(room);
    fixture
}

/// From `Date.now()`.
#[expect(clippy::cast_possible_truncation, reason = "whole milliseconds")]
fn time(milliseconds: f64) -> Time {
    Time::since_epoch(Duration::from_millis(milliseconds as i64))
}
