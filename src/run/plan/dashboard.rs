//! The visible part of the ledger. It holds numbers and our own words: no title, no mention.

use std::fmt::{self, Display, Formatter};

use crate::diagnostic::prose::{MAX_LISTED, counted, listed};
use crate::ledger::{Load, ModeReason, Reading, Shown, State};
use crate::model::PullNumber;
use crate::model::path_segment;
use crate::run::job::Job;
use crate::seeds::descendants::{MAX_AUTOMATIC_SPAWN_RECOVERY as CAP, OpenSeed, Spawn};
use crate::seeds::gate::Gate;

#[derive(Debug)]
pub struct Dashboard<'a> {
    pub job: &'a Job,
    pub gate: Gate,
    pub mode: ModeReason,
    pub state: &'a State,
    pub load: Load,
    pub seeds: &'a [OpenSeed],
    pub backlog: &'a [PullNumber],
    pub spawn: &'a Spawn,
    pub history: &'a [Reading],
}

impl Display for Dashboard<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.headline(f)?;
        self.waiting(f)?;
        self.open_seeds(f)?;
        self.chart(f)?;
        self.load(f)?;
        self.events(f)?;
        self.footer(f)
    }
}

impl Dashboard<'_> {
    pub fn shown(&self) -> Shown {
        Shown {
            gate: self.gate,
            review_capacity: self.job.config.review_capacity.to_string(),
            backlog: self.backlog.len(),
            waiting: listed(self.backlog),
            orphans: self.seeds.iter().filter(|seed| seed.lost_parent.is_some()).count(),
        }
    }

    fn headline(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let answer = |yes| if yes { "✅ yes" } else { "❌ no" };
        writeln!(f, "# ACE Community Growth Ledger\n")?;
        writeln!(f, "Mode: **{}**, because {}.\n", self.mode.mode(), self.mode)?;
        writeln!(
            f,
            "| Credit | Review load | Gate | Default branch protected | Actuation enabled |"
        )?;
        writeln!(f, "| --- | --- | --- | --- | --- |")?;
        writeln!(
            f,
            "| **{:.2}** | **{:.2}** of {} | **{}** | {} | {} |\n",
            self.state.credit,
            self.load.total(),
            self.job.config.review_capacity,
            if self.gate.is_open() { "open" } else { "shut" },
            answer(self.gate.protected),
            answer(self.gate.enabled),
        )
    }

    fn waiting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "## Parents waiting for a seed\n")?;
        let outlook = match (self.spawn, self.backlog.len()) {
            (_, 0) => return writeln!(f, "None.\n"),
            (Spawn::Withheld, ..=CAP) => "Seeds are created once the gate is open.".into(),
            (Spawn::Withheld, _) => format!(
                "⚠️ Opening the gate now would be refused: a run creates {CAP} seeds at most, and \
                 none while more are waiting."
            ),
            (Spawn::Refused, _) => format!(
                "⚠️ Creation is refused while more than {CAP} are waiting. The last run's summary \
                 says how to resolve this."
            ),
            (Spawn::Create(_), waiting) if waiting == self.spawn.batch().len() => {
                "The run that wrote this goes on to create the seeds.".into()
            }
            (Spawn::Create(_), _) => {
                "⚠️ A seed has lost its label or its marker. The last run's summary names it."
                    .into()
            }
        };
        let parents = counted(self.backlog.len(), "merged pull request");
        writeln!(f, "{parents}: {}.\n\n{outlook}\n", listed(self.backlog))
    }

    fn open_seeds(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "## Open seeds\n")?;
        if self.seeds.is_empty() {
            return writeln!(f, "None.\n");
        }
        // Not a Markdown list, in which GitHub would unfold each number into its title.
        let numbers: Vec<_> = self.seeds.iter().map(|seed| seed.issue).collect();
        writeln!(f, "{}: {}.\n", counted(numbers.len(), "seed"), listed(&numbers))?;
        let orphans = self.seeds.iter().filter_map(|seed| Some((seed.issue, seed.lost_parent?)));
        for (seed, parent) in orphans.take(MAX_LISTED) {
            writeln!(f, "⚠️ {seed}: its parent {parent} no longer has `growth:spawn`.\n")?;
        }
        Ok(())
    }

    fn chart(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut points: Vec<_> =
            self.history.iter().map(|day| (day.day.month_and_day(), day)).collect();
        if let [(_, today)] = points[..] {
            // A line needs two points.
            points.push(("now".to_owned(), today));
        }
        let series = |value: fn(&str, &Reading) -> String| {
            points.iter().map(|(name, day)| value(name, day)).collect::<Vec<_>>().join(", ")
        };
        let highest = self.history.iter().map(|day| day.credit.max(day.load)).fold(1.0, f64::max);
        writeln!(f, "## Last 30 days\n\n```mermaid")?;
        // Wide enough for thirty dates; the colours read on a light page and on a dark one.
        writeln!(
            f,
            r##"%%{{init: {{"xyChart": {{"width": 1200, "height": 340, "xAxis": {{"labelFontSize": 11}}}}, "themeVariables": {{"xyChart": {{"plotColorPalette": "#9aa7b466, #2da44e"}}}}}}}}%%"##
        )?;
        writeln!(f, "xychart-beta")?;
        writeln!(f, "  title \"Credit (line) and review load (bars)\"")?;
        writeln!(f, "  x-axis [{}]", series(|name, _| format!("\"{name}\"")))?;
        writeln!(f, "  y-axis 0 --> {}", highest.ceil())?;
        writeln!(f, "  bar [{}]", series(|_, day| format!("{:.2}", day.load)))?;
        writeln!(f, "  line [{}]", series(|_, day| format!("{:.2}", day.credit)))?;
        writeln!(f, "```\n")
    }

    fn load(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let load = self.load;
        let rows = [
            ("Ready pull requests", load.ready_pull_requests),
            ("Draft pull requests", load.draft_pull_requests),
            ("Open seeds", load.open_growth_seeds),
            ("Other open issues (20 count at most)", load.other_open_issues),
        ];
        writeln!(f, "## Review load\n\n| Open work | Count | Load |\n| --- | ---: | ---: |")?;
        for ((name, count), part) in rows.into_iter().zip(load.parts()) {
            writeln!(f, "| {name} | {count} | {part:.2} |")?;
        }
        let share = 100.0 * load.capacity(self.job.config.review_capacity);
        writeln!(f, "\nAt this load, an event earns {share:.0}% of its credit.\n")
    }

    fn events(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "## Events\n\n| Event | Count |\n| --- | ---: |")?;
        for (key, count) in &self.state.counts {
            writeln!(f, "| `{key}` | {count} |")?;
        }
        writeln!(f, "| **All** | **{}** |\n", self.state.total_events)
    }

    fn footer(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "Updated {}. ", self.state.updated_at.to_the_minute())?;
        write!(f, "[Run the workflow now]({}/actions", self.job.repository_url())?;
        if let Some((_, file)) = self.job.workflow().and_then(|it| it.path.rsplit_once('/')) {
            write!(f, "/workflows/{}", path_segment(file))?;
        }
        write!(f, ").")
    }
}
