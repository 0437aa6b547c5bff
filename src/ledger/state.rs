//! `ACE_STATE` version 1, which ACE shares with the inline workflow. It is never reset.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::arithmetic::{decay, energy};
use super::block::Fields;
use super::load::Load;
use super::recovery::Recovery;
use crate::diagnostic::prose::quoted;
use crate::model::{Duration, EventKind, Time};

const VERSION: u8 = 1;

/// How far ahead of the present a stored time may be.
const MAX_CLOCK_LEAD: Duration = Duration::from_mins(5);

/// The largest integer that JavaScript, and so the inline workflow, holds exactly.
const MAX_COUNT: u64 = (1 << 53) - 1;

const MAX_KEY_LENGTH: usize = 64;

#[derive(Clone, Debug, Serialize)]
pub struct State {
    version: u8,
    pub updated_at: Time,
    pub credit: f64,
    pub review_load: f64,
    pub review_load_components: Option<Load>,
    pub total_events: u64,
    pub counts: BTreeMap<String, u64>,
    #[serde(flatten)]
    unknown: Fields,
    pub recovery: Option<Recovery>,
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("`{0}` is missing")]
    Missing(&'static str),
    #[error("{} is {}, and must be {rule}", quoted(.field), quoted(.found))]
    Invalid { field: String, found: String, rule: &'static str },
    #[error("`counts` has the key {}, which is not 1 to 64 of a-z, 0-9, `:`, `_` and `-`", quoted(.0))]
    Key(String),
}

impl State {
    pub fn new(now: Time) -> Self {
        Self {
            version: VERSION,
            updated_at: now,
            credit: 0.0,
            review_load: 0.0,
            review_load_components: None,
            total_events: 0,
            counts: BTreeMap::new(),
            unknown: Fields::new(),
            recovery: None,
        }
    }

    pub(super) fn parse(mut fields: Fields, now: Time) -> Result<Self, StateError> {
        let latest = now + MAX_CLOCK_LEAD;
        // Neither of these is a fault when unreadable: both can be worked out again.
        let components = fields.remove("review_load_components").and_then(|raw| decode(&raw));
        let recovery = fields.remove("recovery").and_then(|raw| decode::<Recovery>(&raw));
        let mut take = |name: &'static str| match fields.remove(name) {
            Some(raw) => Ok(Field { name: name.to_owned(), raw }),
            None => Err(StateError::Missing(name)),
        };
        Ok(Self {
            version: take("version")?.version()?,
            updated_at: take("updated_at")?.time(latest)?,
            credit: take("credit")?.amount()?,
            review_load: take("review_load")?.amount()?,
            review_load_components: components,
            total_events: take("total_events")?.count()?,
            counts: take("counts")?.counts()?,
            unknown: fields,
            recovery: recovery.filter(|recovery| recovery.is_usable(latest)),
        })
    }

    /// Moves on to `now`, crediting `events`, which are in time order. `load` is the one to store.
    ///
    /// `updated_at` never goes back and never precedes a counted event, so that whoever has only
    /// that field to go by counts nothing twice.
    pub fn advance(&mut self, events: &[(Time, EventKind)], load: Load, capacity: f64, now: Time) {
        let now = events.iter().map(|(at, _)| *at).fold(now.max(self.updated_at), Time::max);
        self.credit *= decay(now - self.updated_at);
        for &(at, kind) in events {
            let earlier = self.count(kind);
            #[expect(clippy::cast_precision_loss, reason = "a count fits in 53 bits")]
            let novelty = (1.0 + earlier as f64).sqrt().recip();
            self.credit += energy(kind) * capacity * novelty * decay(now - at);
        }
        self.updated_at = now;
        self.review_load = load.total();
        self.review_load_components = Some(load);
    }

    /// Counts one event, and returns how many of its kind came before.
    fn count(&mut self, kind: EventKind) -> u64 {
        let count = self.counts.entry(kind.key().to_owned()).or_default();
        self.total_events = MAX_COUNT.min(self.total_events + 1);
        std::mem::replace(count, MAX_COUNT.min(*count + 1))
    }
}

fn decode<T: DeserializeOwned>(raw: &RawValue) -> Option<T> {
    serde_json::from_str(raw.get()).ok()
}

struct Field {
    name: String,
    raw: Box<RawValue>,
}

impl Field {
    fn check<T>(&self, rule: &'static str, valid: Option<T>) -> Result<T, StateError> {
        valid.ok_or_else(|| StateError::Invalid {
            field: self.name.clone(),
            found: self.raw.get().to_owned(),
            rule,
        })
    }

    fn number(&self) -> Option<f64> {
        self.raw.get().parse().ok().filter(|number| (0.0..=f64::MAX).contains(number))
    }

    /// As JavaScript sees it, where `3.0` and `1e3` are integers too.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "checked first")]
    fn integer(&self) -> Option<u64> {
        self.number().filter(|number| number.fract() == 0.0).map(|number| number as u64)
    }

    fn version(&self) -> Result<u8, StateError> {
        self.check("1", (self.integer() == Some(VERSION.into())).then_some(VERSION))
    }

    fn amount(&self) -> Result<f64, StateError> {
        self.check("a finite number that is not negative", self.number())
    }

    fn count(&self) -> Result<u64, StateError> {
        self.check("an integer from 0 to 2^53 - 1", self.integer().filter(|&n| n <= MAX_COUNT))
    }

    fn time(&self, latest: Time) -> Result<Time, StateError> {
        let exact = decode(&self.raw)
            .and_then(|text: String| Time::parse(&text).filter(|time| time.to_string() == text));
        let time = self.check("UTC with milliseconds, like 2027-01-02T12:00:00.000Z", exact)?;
        self.check("at most 5 minutes ahead", (time <= latest).then_some(time))
    }

    fn counts(&self) -> Result<BTreeMap<String, u64>, StateError> {
        let entries: Fields = self.check("an object", decode(&self.raw))?;
        let mut counts = BTreeMap::new();
        for (key, raw) in entries {
            let fits = (1..=MAX_KEY_LENGTH).contains(&key.len());
            if !fits || !key.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | ':' | '_' | '-')) {
                return Err(StateError::Key(key));
            }
            let count = Field { name: format!("counts.{key}"), raw }.count()?;
            counts.insert(key, count);
        }
        Ok(counts)
    }
}
