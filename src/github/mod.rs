//! The only module that knows HTTP and GraphQL. It turns reads and writes into GitHub's requests,
//! and GitHub's answers into records or failures. A [`Transport`] carries them back and forth.

mod client;
mod clock;
mod document;
mod failure;
mod nodes;
mod response;

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::client::Client;
use crate::model::Time;

pub trait Transport {
    fn exchange(&mut self, exchange: Exchange) -> impl Future<Output = Replies>;
}

pub struct Endpoint {
    pub api_url: String,
    pub token: String,
}

impl fmt::Debug for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endpoint").field("api_url", &self.api_url).finish_non_exhaustive()
    }
}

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
    pub headers: Option<HashMap<String, Value>>,
    /// Parsed if it was JSON, and otherwise text.
    #[serde(default)]
    #[cfg_attr(target_family = "wasm", tsify(type = "unknown"))]
    pub body: Value,
}

impl Response {
    fn header<T: FromStr>(&self, name: &str) -> Option<T> {
        self.headers.as_ref()?.get(name)?.as_str()?.trim().parse().ok()
    }
}

/// The responses to an exchange, in the order of its requests.
#[derive(Clone, Debug)]
pub struct Replies {
    pub responses: Vec<Response>,
    /// When they were in, by the host's clock.
    pub now: Time,
}
