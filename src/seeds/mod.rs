//! Seeds: which issues are labelled, and which are created.

pub mod descendants;
pub mod gate;
pub mod labelling;
pub mod template;
