//! What only the playground calls.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::simulator::input;
use super::{output, time};
use crate::fixture::{Fixture, Options};
use crate::playground::{Act, Reference};

/// The fixture once a person has done `act`, with the options written in.
#[wasm_bindgen]
pub fn act(
    fixture: &[u8],
    options: Ts<Options>,
    act: Ts<Act>,
    now: f64,
) -> Result<String, JsValue> {
    let fixture = Fixture::open(fixture, input(options.into())?)
        .map_err(|_| JsError::new("the fixture or a control has an error to correct"))?;
    let fixture = input::<Act>(act.into())?.perform(fixture, time(now)).map_err(JsError::from)?;
    Ok(serde_json::to_string_pretty(&fixture).map_err(JsError::from)?)
}

/// The titles of a fixture's items. An invalid fixture has none.
#[wasm_bindgen]
pub fn references(fixture: &[u8]) -> Result<Vec<Ts<Reference>>, JsError> {
    let references = Fixture::open(fixture, Options::default()).map(Reference::all_in);
    references.unwrap_or_default().iter().map(output).collect()
}
