//! A report as text for a terminal or a log, and as Markdown for the job summary.

use std::fmt::{self, Display, Formatter};

use super::{LedgerReport, Report, WriteKind, WriteReport, WriteStatus};
use crate::diagnostic::prose::listed;
use crate::seeds::ParentStatus;

impl Report {
    /// Everything but the diagnostics, one entry to a line.
    pub(super) fn lines(&self) -> Vec<String> {
        let Some(ledger) = &self.ledger else { return Vec::new() };
        let mut lines = self.standing(ledger);
        lines.extend([String::new(), format!("{}:", self.writes_heading())]);
        lines.extend(self.write_lines().into_iter().map(|line| format!("  {line}")));
        if let Some(outcomes) = &self.outcomes_text {
            lines.extend([String::new(), "Outcomes:".to_owned()]);
            lines.extend(plain_lines(outcomes).map(|line| format!("  {line}")));
        }
        lines
    }

    pub(super) fn text_with_seeds(&self) -> String {
        let seeds = self.writes.iter().filter(|write| write.kind == WriteKind::CreateSeed);
        self.text_around(seeds.filter_map(seed_text))
    }

    /// The diagnostics come last, where a terminal leaves them in view.
    fn text_around(&self, details: impl IntoIterator<Item = String>) -> String {
        let overview = self.ledger.as_ref().map(|_| self.lines().join("\n"));
        let diagnostics = self.diagnostics.iter().map(ToString::to_string);
        overview.into_iter().chain(details).chain(diagnostics).collect::<Vec<_>>().join("\n\n")
    }

    fn writes_heading(&self) -> &'static str {
        if self.dry_run { "Planned writes (dry run: nothing was written)" } else { "Writes" }
    }

    fn standing(&self, ledger: &LedgerReport) -> Vec<String> {
        let LedgerReport { mode, mode_reason, gate, after, .. } = ledger;
        let events: Vec<_> = ledger.events.iter().map(|(key, n)| format!("{n} `{key}`")).collect();
        let mut lines = vec![
            format!("Mode: {mode}, because {mode_reason}"),
            format!(
                "Gate: {} (the default branch is {}protected, actuation is {}enabled)",
                if gate.is_open() { "open" } else { "shut" },
                if gate.protected { "" } else { "not " },
                if gate.enabled { "" } else { "not " },
            ),
            format!(
                "Ledger{}: credit {:.2}, review load {:.2}",
                ledger.issue.map(|issue| format!(" {issue}")).unwrap_or_default(),
                after.credit,
                after.review_load,
            ),
            format!(
                "New events: {}",
                if events.is_empty() { "none".into() } else { listed(&events) }
            ),
        ];
        for (status, heading) in [
            (ParentStatus::Withheld, "Waiting for the gate to open"),
            (ParentStatus::Queued, "Queued for later runs"),
        ] {
            let parents = self.parents.iter().filter(|parent| parent.status == status);
            let parents: Vec<_> = parents.map(|parent| parent.pull).collect();
            if !parents.is_empty() {
                lines.push(format!("{heading}: {}", listed(&parents)));
            }
        }
        lines
    }

    fn write_lines(&self) -> Vec<String> {
        let line = |write: &WriteReport| {
            let result = match (write.status, write.title.as_ref().and(write.issue)) {
                (WriteStatus::Planned, _) if self.dry_run => String::new(),
                (WriteStatus::Planned, _) => " (not attempted)".into(),
                (WriteStatus::Done, Some(created)) => format!(" (done: {created})"),
                (WriteStatus::Done, None) => " (done)".into(),
                (WriteStatus::Skipped, _) => " (skipped: the issue was deleted or moved)".into(),
                (WriteStatus::Failed, _) => " (failed)".into(),
            };
            format!("{}: {}{result}", write.description, write.reason)
        };
        if self.writes.is_empty() {
            return vec!["none: nothing is outstanding that a run may write".into()];
        }
        self.writes.iter().map(line).collect()
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text_around([]))
    }
}

/// A seed as it is posted, behind a margin that sets it off from the report's own words.
fn seed_text(seed: &WriteReport) -> Option<String> {
    let (parent, title, body) = (seed.parent?, seed.title.as_ref()?, seed.body.as_ref()?);
    let issue = format!("Title: {title}\nLabels: {}\n\n{body}", seed.labels.join(", "));
    // A brief could hold a terminal's escape sequences.
    let shown = |line: &str| line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    let lines = issue.lines().map(|line| format!("  | {}", shown(line)).trim_end().to_owned());
    Some(format!("The seed for {parent}:\n{}", lines.collect::<Vec<_>>().join("\n")))
}

/// Our own Markdown, without the marks that only a renderer needs.
fn plain_lines(markdown: &str) -> impl Iterator<Item = String> {
    let lines = markdown.lines().filter(|line| !line.is_empty() && !line.starts_with("| ---"));
    lines.map(|line| line.trim_matches('_').replace("**", ""))
}

/// The job summary.
pub(super) struct Summary<'a>(pub &'a Report);

impl Display for Summary<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(report) = self;
        writeln!(
            f,
            "## ACE community growth{}\n",
            if report.has_failed() { ": failed" } else { "" }
        )?;
        if let Some(ledger) = &report.ledger {
            bullets(f, &report.standing(ledger))?;
            writeln!(f, "### {}\n", report.writes_heading())?;
            bullets(f, &report.write_lines())?;
        } else {
            writeln!(f, "Nothing was written.\n")?;
        }
        for diagnostic in &report.diagnostics {
            writeln!(f, "### {} `{}`\n", diagnostic.severity, diagnostic.code)?;
            writeln!(f, "{}\n\n**Help:** {}\n", diagnostic.message, diagnostic.help)?;
        }
        if let Some(outcomes) = &report.outcomes_text {
            writeln!(f, "### Outcomes\n\n{outcomes}")?;
        }
        Ok(())
    }
}

fn bullets(f: &mut Formatter<'_>, lines: &[String]) -> fmt::Result {
    lines.iter().try_for_each(|line| writeln!(f, "- {line}"))?;
    writeln!(f)
}
