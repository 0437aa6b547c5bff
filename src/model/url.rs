//! Puts names into URLs.

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// `name` as one segment of a path, which can end neither the path nor a Markdown link.
pub fn path_segment(name: &str) -> impl Display {
    utf8_percent_encode(name, ESCAPED)
}
