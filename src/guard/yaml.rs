//! A YAML tree that remembers line numbers and never expands an alias.

use std::collections::HashMap;

use yaml_rust2::parser::{Event, Parser};

/// More nodes than a file within the size limit can hold without multiplying them by alias.
const MAX_EXPANDED_NODES: usize = 1 << 20;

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
        let mut parser = Parser::new_from_str(text.trim_start_matches('\u{feff}'));
        let mut document = Self { entries: Vec::new() };
        // An anchor counts only once its node is complete, so no node can contain itself.
        let mut anchors = HashMap::new();
        let mut open = Vec::new();
        loop {
            let (event, mark) = parser
                .next_token()
                .map_err(|error| Unreadable::Syntax { line: error.marker().line() })?;
            let line = mark.line();
            let (node, anchor) = match event {
                Event::Scalar(text, _, anchor, _) => {
                    (document.add(Shape::Scalar(text), line), anchor)
                }
                Event::Alias(id) => (*anchors.get(&id).ok_or(Unreadable::Syntax { line })?, 0),
                Event::SequenceStart(anchor, _) => {
                    open.push((document.add(Shape::Sequence, line), anchor));
                    continue;
                }
                Event::MappingStart(anchor, _) => {
                    open.push((document.add(Shape::Mapping, line), anchor));
                    continue;
                }
                Event::SequenceEnd | Event::MappingEnd => {
                    open.pop().ok_or(Unreadable::Syntax { line })?
                }
                Event::StreamEnd => return Err(Unreadable::Syntax { line }),
                _ => continue,
            };
            anchors.insert(anchor, node);
            match open.last() {
                Some(&(parent, _)) => document.attach(parent, node)?,
                None => return Ok(document),
            }
        }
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
