//! Tells GitHub's many ways of saying no apart.

use std::str::FromStr;

use serde_json::Value;

use super::Response;
use crate::model::{Duration, Failure, Permission, Time};
use crate::remote::RateBudget;

/// What GitHub asks for when a limit names no time.
const DEFAULT_LIMIT_WAIT: Duration = Duration::from_mins(1);

impl Response {
    fn header<T: FromStr>(&self, name: &str) -> Option<T> {
        self.headers[name].as_str()?.trim().parse().ok()
    }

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

    pub(super) fn rate_limit(&self, now: Time) -> Failure {
        Failure::RateLimited { until: self.retry_at(now).unwrap_or(now + DEFAULT_LIMIT_WAIT) }
    }
}

/// `needs` is the permission that the request requires.
pub fn check_status(response: &Response, needs: Permission, now: Time) -> Result<(), Failure> {
    let body = &response.body;
    let Some(status) = response.status else {
        // A time-out is among these, so asking for less may help.
        return Err(Failure::Overloaded(body.as_str().unwrap_or("no answer").to_owned()));
    };
    let message = body["message"].as_str().unwrap_or_default();
    let mentions = |words| message.to_ascii_lowercase().contains(words);
    let detail = || describe(status, message, &body["errors"]);
    Err(match status {
        200..=299 => return Ok(()),
        // A redirect means a transfer, and following it would write to another repository.
        300..=399 | 404 | 410 => Failure::Gone,
        401 => Failure::Unauthorized,
        429 => response.rate_limit(now),
        403 if response.retry_at(now).is_some() || mentions("rate limit") || mentions("abuse") => {
            response.rate_limit(now)
        }
        403 if mentions("archived") || mentions("locked") => Failure::Rejected(detail()),
        403 => Failure::Denied(needs),
        502 | 504 => Failure::Overloaded(detail()),
        408 | 500.. => Failure::Unclear(detail()),
        _ => Failure::Rejected(detail()),
    })
}

fn describe(status: u16, message: &str, errors: &Value) -> String {
    let causes = errors.as_array().into_iter().flatten();
    let causes = causes.flat_map(|error| [&error["field"], &error["code"], &error["message"]]);
    let words: Vec<_> = [message].into_iter().chain(causes.filter_map(Value::as_str)).collect();
    format!("HTTP {status} {}", words.join(" ")).trim_end().to_owned()
}

pub fn unreadable() -> Failure {
    Failure::Unclear("the answer was cut off, or was not the JSON expected".to_owned())
}

/// Of two failures in one round trip, the one that should decide what happens next.
pub fn graver(first: Failure, second: Failure) -> Failure {
    let gravity = |failure: &Failure| match failure {
        Failure::Unclear(_) => (0, None),
        Failure::Overloaded(_) => (1, None),
        Failure::RateLimited { until } => (2, Some(*until)),
        Failure::Denied(_) | Failure::Unauthorized | Failure::Gone | Failure::Rejected(_) => {
            (3, None)
        }
    };
    std::cmp::max_by_key(second, first, gravity)
}
