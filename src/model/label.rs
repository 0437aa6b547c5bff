//! The labels that mean something to ACE. Their names compare without regard to case.

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(ascii_case_insensitive)]
pub enum Label {
    #[strum(serialize = "growth:spawn")]
    Spawn,
    #[strum(serialize = "growth-seed")]
    Seed,
    #[strum(serialize = "ace:ledger")]
    Ledger,
    /// Belongs to the cohort observer, which is another workflow.
    #[strum(serialize = "ace:cohort-observer")]
    Observer,
}

impl Label {
    pub const ALL: [Self; 4] = [Self::Spawn, Self::Seed, Self::Ledger, Self::Observer];

    /// The labels that ACE creates when they are missing.
    pub const MANAGED: [Self; 3] = [Self::Spawn, Self::Seed, Self::Ledger];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Spawn => "0E8A16",
            Self::Seed => "5319E7",
            Self::Ledger | Self::Observer => "1D76DB",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Spawn => "Once merged, this pull request gets one Growth Seed",
            Self::Seed => "A bounded task for a new contributor",
            Self::Ledger => "The one issue that holds ACE's state",
            Self::Observer => "The cohort observer's own issue",
        }
    }
}

/// Which of ACE's labels an item carries. Collecting names drops all others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels([bool; Label::ALL.len()]);

impl Labels {
    pub fn has(&self, label: Label) -> bool {
        self.0[label as usize]
    }

    pub fn add(&mut self, label: Label) {
        self.0[label as usize] = true;
    }
}

impl<S: AsRef<str>> FromIterator<S> for Labels {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut labels = Self::default();
        for label in names.into_iter().filter_map(|name| name.as_ref().parse::<Label>().ok()) {
            labels.add(label);
        }
        labels
    }
}
