//! A YAML tree that remembers line numbers and never expands an alias.
//!
//! The parser is libyaml's, which like GitHub's accepts indentation that the standard forbids.

use std::collections::HashMap;

use libyaml_safer::{EventData, Mark, Parser, ScalarStyle};

use crate::model::MAX_WORKFLOW_BYTES;

/// More nodes than a file within the size limit can hold without multiplying them by alias.
const MAX_EXPANDED_NODES: usize = 1 << 20;

/// Far deeper than any workflow. The parser slows down with the square of the depth.
const MAX_DEPTH: usize = 200;

#[derive(Debug)]
pub enum Unreadable {
    TooLarge,
    Syntax { line: usize },
}

#[derive(Debug)]
enum Shape {
    Scalar(String),
    Sequence,
    /// Its children are keys and values in turn.
    Mapping,
}

#[derive(Debug)]
struct Entry {
    shape: Shape,
    line: usize,
    children: Vec<usize>,
    /// The number of nodes under and including this one, were its aliases expanded.
    weight: usize,
}

/// Nodes refer to each other by index, so depth costs no stack and an alias costs one word.
#[derive(Debug)]
pub struct Document {
    entries: Vec<Entry>,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        if text.len() > MAX_WORKFLOW_BYTES {
            return Err(Unreadable::TooLarge);
        }
        // libyaml-safer 0.3 panics on two inputs. One is a block of text that ends the file without
        // a line break. The other is a comma right after a tag, as in `[!main, dev]`, so a copy
        // with a space before such commas is read first, to refuse that tag.
        let text = format!("{text}\n");
        let spaced: String = text
            .split_inclusive([' ', '\t', '\r', '\n'])
            .map(|word| word.replace(',', if word.contains('!') { " ," } else { "," }))
            .collect();
        if spaced != text {
            Self::build(&spaced)?;
        }
        Self::build(&text)
    }

    fn build(text: &str) -> Result<Self, Unreadable> {
        let mut parser = Parser::new();
        parser.set_input(text.as_bytes());
        let mut document = Self { entries: Vec::new() };
        // An anchor counts only once its node is complete, so no node can contain itself.
        let mut anchors = HashMap::new();
        let mut open = Vec::new();
        for event in parser {
            let event = event.map_err(|error| Unreadable::Syntax {
                line: error.problem_mark().map_or(1, line_of),
            })?;
            let line = line_of(event.start_mark);
            let invalid = Unreadable::Syntax { line };
            let (node, anchor) = match event.data {
                EventData::Scalar { tag: Some(_), value, style: ScalarStyle::Plain, .. }
                    if value.is_empty() =>
                {
                    return Err(invalid);
                }
                EventData::Scalar { value, anchor, plain_implicit: is_unquoted, .. } => {
                    let text = if is_unquoted { resolved(value) } else { value };
                    (document.add(Shape::Scalar(text), line), anchor)
                }
                EventData::Alias { anchor } => (*anchors.get(&anchor).ok_or(invalid)?, None),
                _ if open.len() > MAX_DEPTH => return Err(Unreadable::TooLarge),
                EventData::SequenceStart { anchor, .. } => {
                    open.push((document.add(Shape::Sequence, line), anchor));
                    continue;
                }
                EventData::MappingStart { anchor, .. } => {
                    open.push((document.add(Shape::Mapping, line), anchor));
                    continue;
                }
                EventData::SequenceEnd | EventData::MappingEnd => open.pop().ok_or(invalid)?,
                _ => continue,
            };
            anchors.extend(anchor.map(|name| (name, node)));
            if let Some(&(parent, _)) = open.last() {
                document.attach(parent, node)?;
            }
        }
        if document.entries.is_empty() { Err(Unreadable::Syntax { line: 1 }) } else { Ok(document) }
    }

    fn add(&mut self, shape: Shape, line: usize) -> usize {
        self.entries.push(Entry { shape, line, children: Vec::new(), weight: 1 });
        self.entries.len() - 1
    }

    fn attach(&mut self, parent: usize, child: usize) -> Result<(), Unreadable> {
        let weight = self.entries[child].weight;
        let parent = &mut self.entries[parent];
        parent.children.push(child);
        parent.weight += weight;
        if parent.weight > MAX_EXPANDED_NODES { Err(Unreadable::TooLarge) } else { Ok(()) }
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    fn node(&self, index: usize) -> Node<'_> {
        Node { document: self, entry: &self.entries[index] }
    }
}

/// Unquoted, YAML reads some text as null, a boolean or a number. An Action is given its value.
fn resolved(unquoted: String) -> String {
    match unquoted.as_str() {
        "null" | "Null" | "NULL" | "~" => String::new(),
        "True" | "TRUE" | "False" | "FALSE" => unquoted.to_ascii_lowercase(),
        other => match other.parse::<f64>() {
            Ok(number) if number.is_finite() => number.to_string(),
            _ => unquoted,
        },
    }
}

fn line_of(mark: Mark) -> usize {
    usize::try_from(mark.line + 1).unwrap_or(usize::MAX)
}

#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    document: &'a Document,
    entry: &'a Entry,
}

impl<'a> Node<'a> {
    pub fn line(self) -> usize {
        self.entry.line
    }

    pub fn text(self) -> Option<&'a str> {
        match &self.entry.shape {
            Shape::Scalar(text) => Some(text),
            Shape::Sequence | Shape::Mapping => None,
        }
    }

    /// Whether this is `value` on every run: as written, or as an expression of one literal.
    pub fn is_always(self, value: &str) -> bool {
        self.text().map(str::trim).is_some_and(|text| {
            let expression = text.strip_prefix("${{").and_then(|rest| rest.strip_suffix("}}"));
            let literal = expression.map_or(text, |literal| literal.trim().trim_matches('\''));
            literal.eq_ignore_ascii_case(value)
        })
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        let is_sequence = matches!(self.entry.shape, Shape::Sequence);
        let items = if is_sequence { &self.entry.children[..] } else { &[] };
        items.iter().map(|&index| self.document.node(index))
    }

    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let is_mapping = matches!(self.entry.shape, Shape::Mapping);
        let (pairs, _) = if is_mapping { &self.entry.children[..] } else { &[] }.as_chunks();
        pairs.iter().filter_map(|&[key, value]| {
            Some((self.document.node(key).text()?, self.document.node(value)))
        })
    }

    /// The value of `key`, in any letter case, here or in a mapping merged in with `<<`.
    pub fn get(self, key: &str) -> Option<Self> {
        let own = |node: Self, key: &str| {
            node.entries().find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value)
        };
        own(self, key).or_else(|| {
            let merged = own(self, "<<")?;
            own(merged, key).or_else(|| merged.items().find_map(|mapping| own(mapping, key)))
        })
    }
}
