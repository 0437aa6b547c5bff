//! How far one list has been read in this run.

use std::sync::LazyLock;

use crate::model::{Outline, Record, Time};
use crate::remote::{ItemList, List, PAGE_SIZE, Page};

/// A list, and where a walk through it starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Course {
    pub list: List,
    start: Start,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Start {
    Beginning,
    /// The beginning once more, for what has arrived there since.
    Again,
    After(String),
}

impl From<List> for Course {
    fn from(list: List) -> Self {
        Self { list, start: Start::Beginning }
    }
}

impl From<ItemList> for Course {
    fn from(items: ItemList) -> Self {
        List::Items(items).into()
    }
}

impl Course {
    /// From a cursor that an earlier run stored, if there is one.
    pub(super) fn resumed_at(self, cursor: Option<&str>) -> Self {
        Self { start: cursor.map_or(Start::Beginning, |it| Start::After(it.to_owned())), ..self }
    }

    pub(super) fn again(self) -> Self {
        Self { start: Start::Again, ..self }
    }

    pub(super) fn cursor(&self) -> Option<&str> {
        match &self.start {
            Start::After(cursor) => Some(cursor),
            Start::Beginning | Start::Again => None,
        }
    }
}

/// How much of a list is wanted. It counts items, so that smaller pages do not cover less.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub first_page: usize,
    pub items: usize,
    /// In a list by update: nothing that was last changed at or before this time.
    pub back_to: Option<Time>,
}

impl Extent {
    pub const WHOLE: Self = Self::first(usize::MAX);

    pub const fn first(items: usize) -> Self {
        Self { first_page: PAGE_SIZE, items, back_to: None }
    }

    fn ends_before(self, updated_at: Option<Time>) -> bool {
        updated_at.is_some() && updated_at <= self.back_to
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum End {
    LastPage,
    /// The end of an empty list, or GitHub leaving things out.
    EmptyPage,
}

/// What has to be read next.
#[derive(Debug)]
pub(super) enum Step {
    Page { size: usize },
    Items(Vec<u32>),
}

#[derive(Clone, Debug, Default)]
pub struct Walk {
    /// The records that are no facts: outlines, threads and comments.
    pub records: Vec<Record>,
    /// The numbers of the items passed, in the order of the list.
    pub numbers: Vec<u32>,
    /// How many entries have been passed, and how many the list claims to have.
    pub items: usize,
    pub total: usize,
    /// How many pages held something.
    pub pages: usize,
    /// The update times of the first item and of the last.
    pub newest: Option<Time>,
    pub reached: Option<Time>,
    /// Where the next page starts, once one has been passed.
    pub(super) cursor: Option<String>,
    pub(super) holes: usize,
    end: Option<End>,
    /// A page that could only be had as bare numbers. The walk does not pass it until each of its
    /// items has been read by number.
    held: Option<Page>,
}

impl Walk {
    pub(super) fn unstarted() -> &'static Self {
        static UNSTARTED: LazyLock<Walk> = LazyLock::new(Walk::default);
        &UNSTARTED
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    /// A held page counts too: a walk whose extent ends inside it never passes it.
    pub(super) fn pages_read(&self) -> usize {
        self.pages + usize::from(self.held.is_some())
    }

    pub fn outlines(&self) -> impl Iterator<Item = &Outline> {
        self.records.iter().filter_map(|record| match record {
            Record::Outline(outline) => Some(outline),
            _ => None,
        })
    }

    pub(super) fn has_met_empty_page(&self) -> bool {
        self.end == Some(End::EmptyPage)
    }

    /// `None` once the walk has covered `extent`.
    pub(super) fn next_step(
        &self,
        extent: Extent,
        is_settled: impl Fn(u32) -> bool,
    ) -> Option<Step> {
        if let Some(page) = &self.held {
            let wanted = page.records.iter().filter(|it| !extent.ends_before(it.updated_at()));
            let owed: Vec<_> =
                wanted.filter_map(Record::number).filter(|&number| !is_settled(number)).collect();
            return (!owed.is_empty()).then_some(Step::Items(owed));
        }
        let room = extent.items.saturating_sub(self.items);
        let size = room.min(if self.pages == 0 { extent.first_page } else { PAGE_SIZE });
        let is_covered = self.has_ended() || size == 0 || extent.ends_before(self.reached);
        (!is_covered).then_some(Step::Page { size })
    }

    pub(super) fn advance(&mut self, page: &Page) {
        self.total = page.total.unwrap_or(self.total);
        // A cursor that does not move would be followed for ever.
        if page.length == 0 || (page.next.is_some() && page.next == self.cursor) {
            self.end = Some(End::EmptyPage);
            return;
        }
        self.numbers.extend(page.records.iter().filter_map(Record::number));
        self.items += page.length;
        self.pages += 1;
        self.holes += page.holes;
        self.newest = self.newest.or(page.records.first().and_then(Record::updated_at));
        self.reached = page.reached().or(self.reached);
        self.cursor.clone_from(&page.next);
        self.end = page.next.is_none().then_some(End::LastPage);
    }

    pub(super) fn hold(&mut self, page: Page) {
        self.held = Some(page);
    }

    pub(super) fn held_numbers(&self) -> Option<impl Iterator<Item = u32>> {
        self.held.as_ref().map(|page| page.records.iter().filter_map(Record::number))
    }

    pub(super) fn release(&mut self, records: Vec<Record>) {
        if let Some(page) = self.held.take() {
            self.advance(&page);
            self.records.extend(records);
        }
    }
}
