//! How far each stream has been read in this run.

use std::collections::HashMap;

use crate::model::Time;
use crate::remote::{Page, PageRequest, Stream};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    LastPage,
    /// An empty page: the end of an empty list, or GitHub leaving things out.
    EmptyPage,
}

#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// Where the next page starts. After an empty page, where that one did.
    pub cursor: Option<String>,
    /// How many pages held something.
    pub pages: usize,
    /// How many items they held, and how many the last of them said there are.
    pub items: usize,
    pub total: usize,
    pub reached: Option<Time>,
    pub end: Option<End>,
}

#[derive(Debug, Default)]
pub struct Walks {
    walks: HashMap<Stream, Walk>,
    /// The highest number that any list has shown.
    pub highest_listed: u32,
}

impl Walks {
    pub fn get(&self, stream: &Stream) -> &Walk {
        static UNSTARTED: Walk =
            Walk { cursor: None, pages: 0, items: 0, total: 0, reached: None, end: None };
        self.walks.get(stream).unwrap_or(&UNSTARTED)
    }

    pub fn has_ended(&self, stream: &Stream) -> bool {
        self.get(stream).end.is_some()
    }

    pub fn start_at(&mut self, stream: Stream, cursor: Option<String>) {
        self.walks.insert(stream, Walk { cursor, ..Walk::default() });
    }

    /// The request for the stream's next page, unless it has ended.
    pub fn next(&self, stream: Stream, size: usize) -> Option<PageRequest> {
        let walk = self.get(&stream);
        walk.end.is_none().then(|| PageRequest { after: walk.cursor.clone(), stream, size })
    }

    /// Like `next`, for a stream of which only the first `pages` are wanted.
    pub fn next_within(&self, pages: usize, stream: Stream, size: usize) -> Option<PageRequest> {
        self.next(stream, size).filter(|request| self.get(&request.stream).pages < pages)
    }

    pub fn advance(&mut self, request: &PageRequest, page: &Page) {
        self.highest_listed = self.highest_listed.max(page.highest);
        let walk = self.walks.entry(request.stream.clone()).or_default();
        // A cursor that does not move would be followed for ever.
        if page.length == 0 || (page.next.is_some() && page.next == request.after) {
            walk.end = Some(End::EmptyPage);
            return;
        }
        walk.pages += 1;
        walk.items += page.length;
        walk.total = page.total;
        walk.reached = page.reached;
        walk.cursor.clone_from(&page.next);
        walk.end = page.next.is_none().then_some(End::LastPage);
    }
}
