//! Tells GitHub's many ways of saying no apart.

use itertools::Itertools;
use serde_json::Value;

use super::Response;
use crate::model::{Duration, Time};
use crate::remote::{Cause, Failure, Permission, RateBudget};

/// What GitHub asks for when a limit names no time.
const DEFAULT_LIMIT_WAIT: Duration = Duration::from_mins(1);

impl Response {
    pub(super) fn budget(&self) -> Option<RateBudget> {
        let (limit, remaining) =
            (self.header("x-ratelimit-limit")?, self.header("x-ratelimit-remaining")?);
        Some(RateBudget { limit, remaining })
    }

    /// The time that the headers give for trying again, if they give one.
    fn retry_at(&self, now: Time) -> Option<Time> {
        let seconds = |name| self.header::<u32>(name).map(|it| Duration::from_secs(it.into()));
        let is_spent = self.header("x-ratelimit-remaining") == Some(0_u32);
        let reset = seconds("x-ratelimit-reset").filter(|_| is_spent).map(Time::since_epoch);
        seconds("retry-after").map(|wait| now + wait).or(reset)
    }

    fn rate_limit(&self, now: Time) -> Cause {
        Cause::RateLimited { until: self.retry_at(now).unwrap_or(now + DEFAULT_LIMIT_WAIT) }
    }

    /// `needs` is the permission that the request requires.
    pub(super) fn check_status(&self, needs: Permission, now: Time) -> Result<(), Failure> {
        let Some(status) = self.status else {
            // A time-out is among these, so asking for less may help.
            return Err(Cause::Overloaded.saying(self.body.as_str().unwrap_or("no answer")));
        };
        let message = self.body["message"].as_str().unwrap_or_default();
        let is_limit = self.retry_at(now).is_some() || is_about_a_limit(message);
        let cause = match status {
            200..=299 => return Ok(()),
            // Following a redirect could write to another repository.
            300..=399 => Cause::Moved,
            401 => Cause::Unauthorized,
            403 if is_limit => self.rate_limit(now),
            403 => forbidden(message, needs),
            404 => Cause::NotFound,
            410 => Cause::Gone,
            429 => self.rate_limit(now),
            500 | 502 | 504 => Cause::Overloaded,
            408 | 501.. => Cause::Unclear,
            _ => Cause::Rejected,
        };
        let errors = self.body["errors"].as_array().into_iter().flatten();
        let details = errors.flat_map(|error| [&error["field"], &error["code"], &error["message"]]);
        let words = [message].into_iter().chain(details.filter_map(Value::as_str)).join(" ");
        Err(cause.saying(format!("HTTP {status} {words}").trim_end()))
    }

    /// What an entry of a GraphQL answer's `errors` means.
    pub(super) fn graphql_failure(&self, error: &Value, needs: Permission, now: Time) -> Failure {
        let message = error["message"].as_str().unwrap_or("an error without a message");
        // The path of a field that was executed starts at the data. That of an invalid one does not.
        let was_executed = error["path"][0] == "repository";
        let is_invalid = !error["extensions"]["code"].is_null()
            || message.contains("cursor")
            || message.contains("Cannot query field")
            || message.contains("doesn't exist on type");
        let cause = match error["type"].as_str().unwrap_or_default() {
            "RATE_LIMITED" | "RATE_LIMIT" => self.rate_limit(now),
            _ if is_about_a_limit(message) => self.rate_limit(now),
            "NOT_FOUND" if error["path"][2].is_null() => Cause::NotFound,
            "FORBIDDEN" | "INSUFFICIENT_SCOPES" => forbidden(message, needs),
            "RESOURCE_LIMITS_EXCEEDED" | "MAX_NODE_LIMIT_EXCEEDED" => Cause::Overloaded,
            // An error within one entry of a list is no fault of the request.
            _ if is_invalid && !(was_executed && error["path"][3].is_u64()) => Cause::Rejected,
            _ if was_executed && error["path"][1].is_string() => Cause::Faulty,
            _ => Cause::Overloaded,
        };
        cause.saying(message)
    }
}

/// An IP allow list, SAML or a policy forbids requests too, so only these words blame a permission.
fn forbidden(message: &str, needs: Permission) -> Cause {
    if message.contains("Resource not accessible") { Cause::Denied(needs) } else { Cause::Rejected }
}

fn is_about_a_limit(message: &str) -> bool {
    let message = message.to_ascii_lowercase();
    message.contains("rate limit") || message.contains("abuse")
}

pub fn unreadable() -> Failure {
    Cause::Unclear.saying("the answer was cut off, or was not the JSON expected")
}
