//! What only the command line, the library and the playground call.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_wasm_bindgen::from_value;
use strum::VariantArray;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Session, output, time};
use crate::burst::{self, Burst, BurstResult, Design};
use crate::fixture::{self, Host, Item, Options, SpellChecked, Trial};
use crate::host::Environment;
use crate::host::inputs::Input;
use crate::preview;
use crate::report::Outcome;

#[wasm_bindgen]
impl Session {
    /// A plan for a real repository. It can write nothing.
    pub fn preview(
        #[wasm_bindgen(unchecked_param_type = "Record<string, string | undefined>")] env: JsValue,
        repository: &str,
        options: Ts<Options>,
        now: f64,
    ) -> Result<Session, JsValue> {
        let environment = Environment(from_value(env)?);
        Ok(Self(preview::session(&environment, repository, input(options.into())?, time(now))))
    }
}

/// What a run would do to a fixture.
#[wasm_bindgen]
pub fn plan(fixture: &[u8], options: Ts<Options>, now: f64) -> Result<Ts<Trial>, JsValue> {
    Ok(output(&Trial::plan(with_room(fixture), input(options.into())?, time(now)))?)
}

/// The items of a parsed fixture, handed over one at a time.
#[derive(Debug, Default)]
#[wasm_bindgen]
pub struct Items {
    items: Vec<Item>,
    /// Roughly what they take.
    bytes: usize,
}

#[wasm_bindgen]
impl Items {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes an item, and says whether it was valid and within the limit on size.
    pub fn add(&mut self, item: JsValue) -> bool {
        let Ok(SpellChecked(item)) = from_value::<SpellChecked<Item>>(item) else { return false };
        let room = self.bytes.next_power_of_two();
        self.bytes += size_of::<Item>() + item.text().len();
        if self.bytes > room {
            make_room(self.bytes);
        }
        self.items.push(item);
        Host::Node.check_size(self.bytes as u64).is_ok()
    }

    /// What a run would do to `fixture` with these items in it.
    pub fn plan(
        &mut self,
        fixture: &[u8],
        options: Ts<Options>,
        now: f64,
    ) -> Result<Ts<Trial>, JsValue> {
        let items = std::mem::take(&mut self.items);
        Ok(output(&Trial::plan_with(fixture, items, input(options.into())?, time(now)))?)
    }
}

/// Runs a fixture in memory, and returns the fixture that follows.
#[wasm_bindgen]
pub fn apply(fixture: &[u8], options: Ts<Options>, now: f64) -> Result<Ts<Trial>, JsValue> {
    Ok(output(&Trial::apply(with_room(fixture), input(options.into())?, time(now)))?)
}

/// A fixture or a listing as a fixture, with the options and the time in it. Nothing, if invalid.
#[wasm_bindgen]
pub fn bake(fixture: &[u8], options: Ts<Options>, now: f64) -> Result<Option<String>, JsValue> {
    Ok(Trial::bake(with_room(fixture), input(options.into())?, time(now)))
}

/// A file's text as the core reads it. Nothing, if it is not text.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> Option<String> {
    fixture::decode(bytes).map(String::from)
}

/// The refusal of a fixture of this many bytes, if it is too large.
#[wasm_bindgen(js_name = refuseSize)]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a count of bytes")]
pub fn refuse_size(host: Ts<Host>, bytes: f64) -> Result<Option<Ts<Outcome>>, JsValue> {
    let refusal = input::<Host>(host.into())?.check_size(bytes as u64).err();
    Ok(refusal.map(|fault| output(&Trial::from(vec![fault]).outcome)).transpose()?)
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

/// A wrong argument is the calling program's mistake, so it throws.
pub(super) fn input<T: DeserializeOwned>(value: JsValue) -> Result<T, JsValue> {
    // Read directly, an object is asked only for the keys that `T` has, and a misspelt one is missed.
    let value: Value = from_value(value)?;
    serde_path_to_error::deserialize(value).map_err(|error| {
        let path = Some(error.path().to_string()).filter(|path| path != ".");
        js_sys::TypeError::new(&fixture::reword(&error.inner().to_string(), path.as_deref())).into()
    })
}

fn with_room(fixture: &[u8]) -> &[u8] {
    make_room(fixture.len());
    fixture
}

/// Grows the memory at once for a fixture of this size. The allocator would ask for 64 kB at a time, and
/// V8 answers each request for a large memory with a full garbage collection.
fn make_room(bytes: usize) {
    let mut room = Vec::<u8>::new();
    _ = room.try_reserve_exact(bytes.saturating_mul(2));
    std::hint::black_box(room);
}
