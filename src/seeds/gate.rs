//! Creating seeds takes both a protected default branch and the explicit opt-in.

use serde::Serialize;

use crate::reading::Reading;
use crate::remote::{Ask, Reply};

/// The maintainer's half of the gate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OptIn {
    Given,
    Withheld,
    /// Neither `true`, `false` nor empty. It shuts the gate, and was probably meant not to.
    Garbled(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Gate {
    /// The default branch is protected.
    pub protected: bool,
    /// `actuation-enabled` is exactly `true`.
    pub enabled: bool,
}

/// Proof that the gate is open. Nothing else can start a batch of seeds.
#[derive(Debug)]
pub struct Pass(());

/// `None` in a repository without commits.
pub(super) fn protection(reading: &Reading) -> Option<Ask> {
    reading.overview.default_branch.as_ref().map(|branch| Ask::Protection(branch.name.clone()))
}

impl Gate {
    pub(super) fn of(reading: &Reading, opt_in: &OptIn) -> Self {
        let reply = protection(reading).and_then(|ask| reading.reply(&ask));
        Self {
            protected: reply == Some(&Reply::Protection(true)),
            enabled: *opt_in == OptIn::Given,
        }
    }

    pub(super) fn pass(self) -> Option<Pass> {
        (self.protected && self.enabled).then_some(Pass(()))
    }

    pub fn is_open(self) -> bool {
        self.pass().is_some()
    }

    /// How to open it, if it is shut.
    pub fn advice(self) -> Option<String> {
        const PROTECT: &str = "protect the default branch, with a rule or a ruleset";
        const OPT_IN: &str =
            "set the repository variable `ACE_AUTONOMOUS_ACTUATION_ENABLED` to `true`";
        let steps = match (self.protected, self.enabled) {
            (true, true) => return None,
            (true, false) => OPT_IN.to_owned(),
            (false, true) => PROTECT.to_owned(),
            (false, false) => format!("{PROTECT}, and {OPT_IN}"),
        };
        Some(format!("The gate is shut, so no seeds are created. To open it, {steps}."))
    }
}
