//! Puts values into sentences, at a bounded length.

use std::fmt::Display;

/// How many entries a sentence names before it only counts the rest.
pub const MAX_LISTED: usize = 20;

const MAX_QUOTED_LENGTH: usize = 160;

/// The one way in which other people's text enters a message: as a short code span.
///
/// It is inert in Markdown, in a terminal and in a runner's log, since a workflow command needs
/// a line start or `##[`, and markup needs to leave the span.
pub fn quoted(text: &str) -> String {
    let mut span = String::from("`");
    for c in text.chars().take(MAX_QUOTED_LENGTH) {
        match c {
            '`' | '<' => span.extend(c.escape_unicode()),
            '[' if span.ends_with("##") => span.extend(c.escape_unicode()),
            '\'' | '"' | '\\' => span.push(c),
            _ => span.extend(c.escape_debug()),
        }
    }
    if text.is_empty() {
        span.push_str("\"\"");
    } else if text.chars().nth(MAX_QUOTED_LENGTH).is_some() {
        span.push('…');
    }
    span + "`"
}

/// `#1, #2, #3`, and past twenty `... and 5 more`.
pub fn listed(entries: &[impl Display]) -> String {
    let named: Vec<_> = entries.iter().take(MAX_LISTED).map(ToString::to_string).collect();
    match entries.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

/// A heading and a Markdown list under it, unless there are no entries.
pub fn bulleted(heading: &str, entries: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let mut entries = entries.into_iter();
    let named: Vec<_> =
        entries.by_ref().take(MAX_LISTED).map(|entry| format!("- {entry}")).collect();
    let rest = match entries.count() {
        0 => String::new(),
        more => format!("\n- and {more} more"),
    };
    (!named.is_empty()).then(|| format!("{heading}\n\n{}{rest}", named.join("\n")))
}

/// `1 seed`, `2 seeds`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A parser's message, which may quote its input, as one bounded line without control characters.
pub fn inert(message: &str) -> String {
    let characters = message.chars().take(3 * MAX_QUOTED_LENGTH);
    characters.map(|c| if c.is_control() { ' ' } else { c }).collect()
}
