//! An in-memory repository under the real loop, in virtual time.
//!
//! It serves fixtures, the demo, the playground and the property tests, so none of them has a
//! rule of its own.

mod answers;
mod burst;
mod connection;
mod demo;
mod faults;
mod fixture;
mod item;
mod locate;
mod repo;
mod trial;

pub use burst::{Burst, BurstResult, Design};
pub use demo::demo;
pub use faults::Faults;
pub use fixture::{Fixture, FixtureTrigger, Host};
pub use item::{Item, User};
pub use repo::{Repo, Request, Settings};
pub use trial::{Options, Trial};
