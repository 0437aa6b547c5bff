//! Descendants need both a protected default branch and the explicit opt-in.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Gate {
    /// The default branch is protected.
    pub protected: bool,
    /// `actuation-enabled` is exactly `true`.
    pub enabled: bool,
}

/// Proof that the gate is open. Nothing else can start a batch of descendants.
#[derive(Debug)]
pub struct Pass(());

impl Gate {
    pub fn pass(self) -> Option<Pass> {
        (self.protected && self.enabled).then_some(Pass(()))
    }

    pub fn is_open(self) -> bool {
        self.pass().is_some()
    }
}
