//! The part of the ledger that people read, with what needs a maintainer first. It holds numbers
//! and our own words: no title, no name, no mention.

use itertools::Itertools;

use super::arithmetic::{Mode, ModeReason};
use super::chart::{self, Day};
use super::load::Load;
use super::state::State;
use crate::model::Time;
use crate::{outcomes, seeds};

const INTRODUCTION: &str = "This issue tracks the *seeds*, which are small tasks for newcomers \
    that grow from merged pull requests, and a bot keeps it up to date.";

#[derive(Clone, Copy, Debug)]
pub struct Dashboard<'a> {
    pub seeds: seeds::Section<'a>,
    pub outcomes: outcomes::Section<'a>,
    pub state: &'a State,
    pub history: &'a [Day],
    pub load: Load,
    pub review_capacity: f64,
}

impl Dashboard<'_> {
    pub fn mode(&self) -> ModeReason {
        ModeReason::of(self.seeds.standing.gate, self.load, self.review_capacity, self.state.credit)
    }

    /// Everything but the last line, which changes with every write.
    pub fn text(&self) -> String {
        let open_seeds = [self.outcomes.open_seeds(), self.seeds.coming()].concat();
        let sections = [
            ("# ACE Community Growth Ledger", vec![INTRODUCTION.to_owned()]),
            ("## Needs you", self.needs_you()),
            ("## Open seeds", open_seeds),
            ("## Is it working?", self.outcomes.funnel()),
            ("## Activity", self.activity()),
        ];
        let section = |(heading, paragraphs): (_, Vec<_>)| {
            format!("{heading}\n\n{}", paragraphs.join("\n\n"))
        };
        sections.into_iter().map(section).join("\n\n")
    }

    fn needs_you(&self) -> Vec<String> {
        let paragraphs = (self.seeds.backlog().into_iter())
            .chain(self.outcomes.needs_you())
            .chain(self.seeds.to_check())
            .chain(self.seeds.standing.gate.advice());
        paragraphs.pad_using(1, |_| "Nothing right now.".to_owned()).collect()
    }

    fn activity(&self) -> Vec<String> {
        let (mode, capacity, gate) = (self.mode(), self.review_capacity, self.seeds.standing.gate);
        let advice = match (mode, mode.mode()) {
            (ModeReason::GateShut, _) => "Open it when you want seeds.",
            (_, Mode::Consolidate) => {
                "Review open pull requests before you ask for more work, or raise \
                 `review-capacity` if this much is normal here."
            }
            (_, Mode::Grow) => "It is a good time to label more pull requests `growth:spawn`.",
            (_, Mode::Explore) => "Try a seed or two, and see who takes them.",
            (_, Mode::Dormant) => "Little is happening, and one good seed may change that.",
        };
        let answer = |yes| if yes { "yes" } else { "no" };
        let figures = [
            format!(
                "- **Credit: {:.2}.** It rises with what people do here, and halves in 20 quiet \
                 days. Watch its trend, not its size.",
                self.state.credit
            ),
            format!(
                "- **Review load: {:.2} of {capacity}.** This is the open work that waits for you. \
                 At this load an event earns {:.0}% of its credit; merge or close work to lower it.",
                self.load.total(),
                100.0 * self.load.capacity(capacity),
            ),
            format!(
                "- **Mode: {}**, because {mode}. {advice} The mode is only advice.",
                mode.mode()
            ),
            format!(
                "- **Gate: {}.** Seeds are created only while the default branch is protected \
                 ({}) and you have opted in with `actuation-enabled` ({}).",
                if gate.is_open() { "open" } else { "shut" },
                answer(gate.protected),
                answer(gate.enabled),
            ),
        ];
        vec![
            figures.join("\n"),
            "The last 30 days. If the bars keep rising, work arrives faster than it is reviewed."
                .to_owned(),
            chart::draw(self.history),
            self.load_table(),
            "Everything that people have done since this ledger began. Bots earn nothing."
                .to_owned(),
            self.event_table(),
        ]
    }

    fn load_table(&self) -> String {
        let load = self.load;
        let rows = [
            ("Ready pull requests", load.ready_pull_requests),
            ("Draft pull requests", load.draft_pull_requests),
            ("Open seeds", load.open_growth_seeds),
            ("Other open issues (20 count at most)", load.other_open_issues),
        ];
        let rows = rows.into_iter().zip(load.parts());
        let mut rows =
            rows.map(|((name, count), part)| format!("| {name} | {count} | {part:.2} |"));
        format!("| Open work | Count | Load |\n| --- | ---: | ---: |\n{}", rows.join("\n"))
    }

    fn event_table(&self) -> String {
        let rows = self.state.counts.iter().map(|(key, count)| format!("| `{key}` | {count} |"));
        let mut rows = rows.chain([format!("| **All** | **{}** |", self.state.total_events)]);
        format!("| Event | Count |\n| --- | ---: |\n{}", rows.join("\n"))
    }
}

pub fn last_line(updated_at: Time, workflow_url: &str) -> String {
    format!("Updated {}. [Run the workflow now]({workflow_url}).", updated_at.to_the_minute())
}
