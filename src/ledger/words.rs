//! Stores a list as one string of words. As a pretty-printed array it would take a line an entry.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use crate::model::{Commit, Duration, Event, IssueNumber, PullNumber, Time};

/// A value that can be written without spaces.
pub trait Word: Sized {
    fn spell(&self) -> String;
    fn read(word: &str) -> Option<Self>;
}

pub fn serialize<W: Word, S: Serializer>(words: &[W], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.iter().map(W::spell).collect::<Vec<_>>().join(" "))
}

pub fn deserialize<'de, W: Word, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<W>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let words: Option<_> = text.split_whitespace().map(W::read).collect();
    words.ok_or_else(|| D::Error::custom("a word of the list is damaged"))
}

impl Word for IssueNumber {
    fn spell(&self) -> String {
        self.0.to_string()
    }

    fn read(word: &str) -> Option<Self> {
        word.parse().ok().map(Self)
    }
}

/// `12:40`: pull request 12 has the seed 40.
impl Word for (PullNumber, IssueNumber) {
    fn spell(&self) -> String {
        format!("{}:{}", self.0.0, self.1.0)
    }

    fn read(word: &str) -> Option<Self> {
        let (parent, seed) = word.split_once(':')?;
        Some((PullNumber(parent.parse().ok()?), IssueNumber::read(seed)?))
    }
}

impl Word for Commit {
    fn spell(&self) -> String {
        self.as_str().to_owned()
    }

    fn read(word: &str) -> Option<Self> {
        Some(Self::new(word))
    }
}

/// `pm:12@1798891200`: pull request 12 was merged at that Unix time.
impl Word for Event {
    fn spell(&self) -> String {
        format!("{}:{}@{}", self.milestone, self.number, self.at.unix_seconds())
    }

    fn read(word: &str) -> Option<Self> {
        let (milestone, rest) = word.split_once(':')?;
        let (number, seconds) = rest.split_once('@')?;
        Some(Self {
            at: Time::since_epoch(Duration::from_secs(seconds.parse().ok()?)),
            milestone: milestone.parse().ok()?,
            number: number.parse().ok()?,
        })
    }
}
