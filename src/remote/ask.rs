//! The typed reads, and their replies.

use super::Failure;
use crate::model::{
    IssueNumber, Overview, PullNumber, Record, Time, Whereabouts, Workflow, WorkflowFile,
};

/// The most that GitHub puts on a page.
pub const PAGE_SIZE: usize = 100;

/// How many of an issue's newest comments come with its thread.
pub const MAX_THREAD_COMMENTS: usize = 50;

/// One thing to read. Each succeeds or fails by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ask {
    Overview,
    WorkflowFile(Workflow),
    /// Every workflow file on the default branch.
    Workflows,
    /// The address of the contributing guide.
    Guide,
    /// Whether this branch is protected.
    Protection(String),
    Whereabouts(IssueNumber),
    Page(PageRequest),
    /// An issue or a pull request by its number, the one way of reading that does not lag.
    Item(u32, Shape),
}

impl Ask {
    /// Whether this takes a request of its own. All others of a round share one.
    pub fn has_own_request(&self) -> bool {
        matches!(self, Self::Protection(_) | Self::Whereabouts(_))
    }

    /// What GitHub charges for this, in hundredths of a point: one for each list that it opens.
    pub fn cost(&self) -> usize {
        match self {
            Self::Page(PageRequest { list, size, .. }) => 1 + size * list.shape().inner_lists(),
            // The number may be an issue's or a pull request's, and both are charged.
            Self::Item(_, shape) => 2 * shape.inner_lists(),
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PageRequest {
    pub list: List,
    /// The cursor that the previous page gave.
    pub after: Option<String>,
    pub size: usize,
}

/// Something that is read page by page.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Labels,
    Items(ItemList),
    /// The issues of this repository that mention a pull request.
    Mentions(PullNumber),
    /// A pull request's comments, newest page first.
    Comments(PullNumber),
    /// A pull request's reviews, newest page first.
    Reviews(PullNumber),
}

impl List {
    pub fn shape(&self) -> Shape {
        match self {
            Self::Items(items) => items.shape,
            Self::Mentions(_) => Shape::Facts,
            Self::Labels | Self::Comments(_) | Self::Reviews(_) => Shape::Number,
        }
    }
}

/// Issues or pull requests: which, in what order, and how much of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ItemList {
    pub kind: Kind,
    pub state: Option<State>,
    /// As the repository spells it.
    pub label: Option<String>,
    pub order: Order,
    pub shape: Shape,
}

impl ItemList {
    /// All of a kind, oldest first.
    pub fn of(kind: Kind, shape: Shape) -> Self {
        Self { kind, state: None, label: None, order: Order::OldestFirst, shape }
    }

    pub fn open_pulls() -> Self {
        Self::of(Kind::Pulls, Shape::Draft).only(State::Open)
    }

    #[must_use]
    pub fn only(self, state: State) -> Self {
        Self { state: Some(state), ..self }
    }

    #[must_use]
    pub fn labelled(self, name: &str) -> Self {
        Self { label: Some(name.to_owned()), ..self }
    }

    #[must_use]
    pub fn ordered(self, order: Order) -> Self {
        Self { order, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Issues,
    Pulls,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Open,
    Closed,
    Merged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    OldestFirst,
    NewestFirst,
    LastChangedFirst,
}

/// How much of an item to read. The first four give an `Outline`, and the last two a thread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// The number and the update time.
    Number,
    /// Whether a pull request is a draft.
    Draft,
    /// When a pull request was merged, and who wrote it.
    Merge,
    /// An issue's title and labels.
    Heading,
    /// The whole record, except who closed it.
    Facts,
    /// The whole record. Only this shape shows events.
    History,
    OpenThread,
    ClosedThread,
}

impl Shape {
    fn inner_lists(self) -> usize {
        match self {
            Self::Number | Self::Draft | Self::Merge => 0,
            Self::Heading | Self::Facts => 1,
            Self::History => 2,
            Self::OpenThread | Self::ClosedThread => 4,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Answer {
    /// One for each ask, in the same order.
    pub replies: Vec<Result<Reply, Failure>>,
    pub budget: Option<RateBudget>,
}

/// Each variant answers the [`Ask`] of the same name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    Overview(Overview),
    WorkflowFile(WorkflowFile),
    /// By path.
    Workflows(Vec<(String, WorkflowFile)>),
    Guide(Option<String>),
    Protection(bool),
    Whereabouts(Whereabouts),
    Page(Page),
    /// `None` if nothing that has this shape has the number.
    Item(Option<Record>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    pub records: Vec<Record>,
    /// How many entries it held, including those that gave no record.
    pub length: usize,
    /// How many entries GitHub failed to produce. Only a page of bare numbers may have any.
    pub holes: usize,
    /// On the first page of items, how many the whole list claims to have.
    pub total: Option<usize>,
    /// The cursor of the following page, if there is one.
    pub next: Option<String>,
}

impl Page {
    /// The update time of its last item.
    pub fn reached(&self) -> Option<Time> {
        self.records.last()?.updated_at()
    }
}

/// The hour's GraphQL points, which all of the repository's workflows share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RateBudget {
    pub limit: usize,
    pub remaining: usize,
}
