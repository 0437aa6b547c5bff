//! Instants. The core has no clock: every `Time` comes from an argument or from GitHub.

use std::fmt;
use std::ops::{Add, Sub};

pub use jiff::SignedDuration as Duration;
use jiff::Timestamp;
use jiff::fmt::rfc2822::DateTimeParser;
use serde::{Deserialize, Serialize, Serializer};

pub const DAY: Duration = Duration::from_hours(24);

/// An instant whose arithmetic saturates, since stored times are anyone's to edit.
///
/// It prints as the ledger requires: UTC, with milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct Time(Timestamp);

impl Time {
    pub const fn from_unix(seconds: i64) -> Self {
        Self(Timestamp::constant(seconds, 0))
    }

    /// A date and a time with a UTC offset, as in RFC 3339.
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }

    /// The value of an HTTP `Date` header.
    pub fn parse_http(text: &str) -> Option<Self> {
        DateTimeParser::new().parse_timestamp(text).ok().map(Self)
    }

    /// The instant that lies `elapsed` after the Unix epoch.
    pub fn since_epoch(elapsed: Duration) -> Self {
        Self::default() + elapsed
    }

    pub fn unix_seconds(self) -> i64 {
        self.0.as_second()
    }

    /// This instant as GitHub would record it.
    #[must_use]
    pub fn whole_second(self) -> Self {
        Self::since_epoch(Duration::from_secs(self.unix_seconds()))
    }

    /// The start of this instant's UTC day.
    #[must_use]
    pub fn midnight(self) -> Self {
        self.whole_second() - Duration::from_secs(self.unix_seconds().rem_euclid(DAY.as_secs()))
    }

    /// The start of the UTC day written as `2027-01-02`.
    pub fn from_date(date: &str) -> Option<Self> {
        Self::parse(&format!("{date}T00:00:00Z"))
    }

    /// The UTC day, as `2027-01-02`.
    pub fn date(self) -> String {
        self.0.strftime("%F").to_string()
    }

    /// `01-02`
    pub fn month_and_day(self) -> String {
        self.0.strftime("%m-%d").to_string()
    }

    /// `2027-01-02 12:00 UTC`
    pub fn to_the_minute(self) -> String {
        self.0.strftime("%F %R UTC").to_string()
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        // jiff fails only for calendar spans, which a `Duration` never is.
        Self(self.0.saturating_add(duration).unwrap_or(self.0))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        self + -duration
    }
}

impl Sub for Time {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        self.0.duration_since(earlier.0)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", self.0)
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(not(target_family = "wasm"))]
impl schemars::JsonSchema for Time {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Time".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "format": "date-time" })
    }
}
