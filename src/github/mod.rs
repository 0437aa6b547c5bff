//! The only module that knows HTTP. It turns reads and writes into GitHub's requests, and
//! GitHub's answers into facts or failures. A host carries them back and forth.

mod client;
mod document;
mod failure;
mod nodes;
mod response;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::client::Client;
use crate::model::Time;

/// What the host is to do next: wait, then send all of `requests` at once.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Exchange {
    pub wait_ms: u32,
    pub requests: Vec<Request>,
    /// Something to show a person who is kept waiting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub progress: Option<String>,
}

/// To be sent once, following no redirect.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Request {
    pub method: &'static str,
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
    pub timeout_ms: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Response {
    /// Absent if no answer came. The body then says why.
    #[serde(default)]
    pub status: Option<u16>,
    /// With names in lower case.
    #[serde(default)]
    #[cfg_attr(target_family = "wasm", tsify(type = "Record<string, unknown>"))]
    pub headers: Value,
    /// Parsed if it was JSON, and otherwise text.
    #[serde(default)]
    #[cfg_attr(target_family = "wasm", tsify(type = "unknown"))]
    pub body: Value,
}

/// The responses to an exchange, in the order of its requests, and the time at which they were in.
#[derive(Clone, Debug)]
pub struct Replies {
    pub responses: Vec<Response>,
    pub now: Time,
}
