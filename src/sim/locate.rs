//! Gives an error in a fixture its line and its path.
//!
//! The path comes from reading the text again as far as the error. Tracking it during the real
//! parse would slow every good fixture, and double the parser in the wasm.

use std::fmt;

use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::problem::{Position, Problem};
use crate::prose::{inert, quoted};

pub fn locate(text: &str, error: &serde_json::Error) -> Problem {
    let (line, column) = (error.line().max(1), error.column());
    let message = error.to_string();
    let message = inert(message.trim_end_matches(&format!(" at line {line} column {column}")));

    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    let read = &text[..text.floor_char_boundary(line_start + column)];
    let cause = match path_at_end(read).filter(|_| error.is_data()) {
        Some(path) => format!("{}: {message}", quoted(&path)),
        None => message,
    };
    let column = read[line_start..].encode_utf16().count().max(1);
    Problem::FixtureInvalid { cause, position: Some(Position { line, column }) }
}

/// The path of the key or the value with which `read` ends.
fn path_at_end(read: &str) -> Option<String> {
    // Cut into the last value, so that reading fails inside it rather than after it.
    let cut = read.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
    let cut =
        cut.strip_suffix(|c: char| c.is_ascii_alphabetic() || "\"}".contains(c)).unwrap_or(cut);
    let mut json = serde_json::Deserializer::from_str(cut);
    let error = loop {
        if let Err(error) = serde_path_to_error::deserialize::<_, Skipped>(&mut json) {
            break error;
        }
    };
    let path = error.path().to_string();
    Some(path.trim_end_matches(['.', '?']).to_owned()).filter(|path| !path.is_empty())
}

/// Like `IgnoredAny`, but visits what it skips, so that a path is tracked through it.
struct Skipped;

impl<'de> Deserialize<'de> for Skipped {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! skip {
    ($($visit:ident($($scalar:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $scalar)?) -> Result<Self, E> { Ok(self) })*
    };
}

impl<'de> Visitor<'de> for Skipped {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    skip!(
        visit_unit(),
        visit_bool(bool),
        visit_u64(u64),
        visit_i64(i64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        while entries.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self, A::Error> {
        while fields.next_entry::<Self, Self>()?.is_some() {}
        Ok(self)
    }
}
