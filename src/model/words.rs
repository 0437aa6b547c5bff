//! Stores a list as one string of words, for `#[serde(with = "words")]`.
//!
//! The ledger's JSON is pretty-printed, so an array would take a line for each entry.

use std::hash::Hasher;
use std::ops::RangeInclusive;

use fnv::FnvHasher;
use itertools::Itertools;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

use super::{Commit, Duration, IssueNumber, PullNumber, Time};

/// A value that can be written without spaces.
pub trait Word: Sized {
    fn spell(&self) -> String;
    fn read(word: &str) -> Option<Self>;
}

pub fn serialize<W: Word, S: Serializer>(words: &[W], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&words.iter().map(W::spell).join(" "))
}

pub fn deserialize<'de, W: Word, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<W>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let words: Option<_> = text.split_whitespace().map(W::read).collect();
    words.ok_or_else(|| D::Error::custom("a word of the list is damaged"))
}

/// A short stand-in for a text, by which a later run recognises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u32);

impl Digest {
    #[expect(clippy::cast_possible_truncation, reason = "the two halves are folded into one")]
    pub fn of(text: &str) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(text.as_bytes());
        let hash = hasher.finish();
        Self((hash ^ (hash >> 32)) as u32)
    }
}

impl Word for Digest {
    fn spell(&self) -> String {
        format!("{:x}", self.0)
    }

    fn read(word: &str) -> Option<Self> {
        u32::from_str_radix(word, 16).ok().map(Self)
    }
}

impl Word for u32 {
    fn spell(&self) -> String {
        self.to_string()
    }

    fn read(word: &str) -> Option<Self> {
        word.parse().ok()
    }
}

impl Word for IssueNumber {
    fn spell(&self) -> String {
        self.0.spell()
    }

    fn read(word: &str) -> Option<Self> {
        u32::read(word).map(Self)
    }
}

impl Word for PullNumber {
    fn spell(&self) -> String {
        self.0.spell()
    }

    fn read(word: &str) -> Option<Self> {
        u32::read(word).map(Self)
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

/// In Unix seconds.
impl Word for Time {
    fn spell(&self) -> String {
        self.unix_seconds().to_string()
    }

    fn read(word: &str) -> Option<Self> {
        Some(Self::since_epoch(Duration::from_secs(word.parse().ok()?)))
    }
}

/// `None` is spelt as nothing, so it can only be part of a longer word.
impl<W: Word> Word for Option<W> {
    fn spell(&self) -> String {
        self.as_ref().map(W::spell).unwrap_or_default()
    }

    fn read(word: &str) -> Option<Self> {
        if word.is_empty() { Some(None) } else { W::read(word).map(Some) }
    }
}

/// `12:40`
impl<A: Word, B: Word> Word for (A, B) {
    fn spell(&self) -> String {
        format!("{}:{}", self.0.spell(), self.1.spell())
    }

    fn read(word: &str) -> Option<Self> {
        let (first, second) = word.split_once(':')?;
        Some((A::read(first)?, B::read(second)?))
    }
}

/// `12-40`, or `12` if it starts and ends there.
impl<W: Word + PartialEq> Word for RangeInclusive<W> {
    fn spell(&self) -> String {
        [self.start(), self.end()].into_iter().dedup().map(W::spell).join("-")
    }

    fn read(word: &str) -> Option<Self> {
        let (start, end) = word.split_once('-').unwrap_or((word, word));
        Some(W::read(start)?..=W::read(end)?)
    }
}
