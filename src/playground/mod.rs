//! The parts of GitHub that only the playground needs: what people do there between runs, and
//! the titles that it shows beside issue numbers.

mod act;
mod reference;

pub use act::{Act, ActError, Role, with_box_toggled};
pub use reference::Reference;
