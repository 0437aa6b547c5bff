//! The rules of the contract, as pure functions of facts. One rule to a file.

pub mod descendants;
pub mod gate;
pub mod guard;
pub mod seeds;
