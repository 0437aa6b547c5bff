//! Seeds: the issues that invite a newcomer to build on merged work.
//!
//! A *parent* is a merged pull request labelled `growth:spawn`, and each gets one seed. A run
//! reads what it needs ([`ask`]), decides what to label, mend and create ([`Survey`]), and then
//! describes the seeds as its writes leave them ([`Standing`]).

mod approval;
mod asking;
mod brief;
mod census;
mod diagnostics;
mod gate;
mod ignored;
mod lineage;
mod lists;
mod memory;
mod progress;
mod queue;
mod remembering;
mod repairs;
mod section;
mod standing;
mod status;
mod survey;
pub mod template;
mod text;

use std::num::NonZeroUsize;

pub use self::approval::{is_approval_box, ticked_parents};
pub use self::asking::{ask, ask_every_run};
pub use self::diagnostics::{label_refused, marker_not_restored};
pub use self::gate::{Gate, OptIn};
pub use self::lists::OpenSeeds;
pub use self::memory::Memory;
pub use self::progress::Progress;
pub use self::queue::MAX_AUTOMATIC_SPAWN_RECOVERY;
pub use self::section::Section;
pub use self::standing::Standing;
pub use self::status::{ParentReport, ParentStatus};
pub use self::survey::Survey;
use self::template::SeedTemplate;
pub use self::text::with_parent_marker;
use crate::model::{PullNumber, Time};

/// The inputs that bear on seeds. None can raise the cap, widen trust or open the gate alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub opt_in: OptIn,
    pub template: SeedTemplate,
    /// Besides `growth-seed`.
    pub labels: Vec<String>,
    /// Pull requests merged before this are no parents.
    pub since: Option<Time>,
    pub max_open: Option<NonZeroUsize>,
}

/// What the seeds' rules go by, besides the reading.
#[derive(Clone, Debug)]
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub memory: &'a Memory,
    /// ACE wrote the ledger last, so the memory knows of every seed that it may have created.
    pub is_memory_current: bool,
    /// The parents named by the ledger's box, if a maintainer has ticked it.
    pub approved: Vec<PullNumber>,
    /// Read all seeds and parents, even if nothing suggests that they have changed.
    pub is_thorough: bool,
    pub now: Time,
}
