//! The outcomes in words, for the ledger, the job summary and previews alike.
//!
//! Seeds stand in list items, where GitHub shows their titles. No visitor's name or text is here.

use itertools::Itertools;

use super::asking::{MAX_MERGES_READ, MAX_OPEN_SEEDS};
use super::closed::{Funnel, MAX_CLOSED_SEEDS};
use super::open::{OpenSeed, Stage};
use super::{Figures, Outcomes};
use crate::diagnostic::prose::{bulleted, counted};
use crate::model::Time;
use crate::remote::MAX_THREAD_COMMENTS;

/// Each method gives paragraphs of Markdown.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    pub outcomes: &'a Outcomes,
    /// The moment at which ages are measured.
    pub as_of: Time,
}

impl Section<'_> {
    /// All of it, for a report. Nothing, while there are no seeds to speak of.
    pub fn all(&self) -> Option<String> {
        let Figures { open, closed, .. } = self.outcomes.figures.as_ref()?;
        let has_seeds = open.len() + closed.finished + closed.dropped > 0;
        has_seeds
            .then(|| [self.needs_you(), self.open_seeds(), self.funnel()].concat().join("\n\n"))
    }

    pub fn needs_you(&self) -> Vec<String> {
        let group = |heading, words: &str, since: fn(&OpenSeed) -> Option<Time>| {
            let seeds = self.open().filter_map(|seed| Some((since(seed)?, seed.issue))).sorted();
            let days =
                |since: Time| usize::try_from((self.as_of - since).as_hours() / 24).unwrap_or(0);
            let item =
                |(since, issue)| format!("{issue} ({words} {})", counted(days(since), "day"));
            bulleted(heading, seeds.map(item))
        };
        let groups = [
            group("**Needs a reply.** An outsider had the last word:", "waiting for", |seed| {
                seed.unanswered_since
            }),
            group(
                "**Stalled.** Ask whether help is needed, or free the seed for someone else:",
                "claimed, and idle for",
                OpenSeed::stalled_since,
            ),
            group(
                "**Untouched.** Make the task smaller or clearer, or close it:",
                "no comment in",
                OpenSeed::untouched_since,
            ),
        ];
        groups.into_iter().flatten().collect()
    }

    pub fn open_seeds(&self) -> Vec<String> {
        let Some(figures) = &self.outcomes.figures else {
            return vec!["The seeds could not be read yet. Each run tries again.".to_owned()];
        };
        let stages = [
            (Stage::InReview, "In review"),
            (Stage::Claimed, "Claimed"),
            (Stage::Available, "Available"),
        ];
        let lists = stages.into_iter().filter_map(|(stage, name)| {
            let seeds =
                self.open().filter(|seed| seed.stage == stage).map(|it| it.issue).collect_vec();
            bulleted(&format!("**{name}** ({})", seeds.len()), seeds)
        });
        let is_empty = figures.open.is_empty() && self.outcomes.gaps.is_empty();
        let none = is_empty.then(|| {
            "None. To get one, label a pull request `growth:spawn` and merge it. To write its task \
             yourself, first comment `/seed Title` on it, with the task below."
                .to_owned()
        });
        self.caveats(figures).chain(lists).chain(none).collect()
    }

    pub fn funnel(&self) -> Vec<String> {
        let Some(Figures { open, closed, .. }) = &self.outcomes.figures else {
            return vec!["Not known yet.".to_owned()];
        };
        let Funnel { finished, finished_by_outsiders, dropped, .. } = *closed;
        let seeds = open.len() + finished + dropped;
        if seeds == 0 {
            return vec!["It is too early to tell: there are no seeds to go by.".to_owned()];
        }
        let in_hand = open.iter().filter(|seed| seed.stage != Stage::Available).count();
        let taken_up = in_hand + finished + closed.abandoned;
        let came_back = closed.came_back.map_or("not known".to_owned(), |count| count.to_string());
        let table = format!(
            "| Seeds | Taken up | Finished | By outsiders | Outsiders who came back | Dropped |\n\
             | ---: | ---: | ---: | ---: | ---: | ---: |\n\
             | {seeds} | {taken_up} | {finished} | {finished_by_outsiders} | {came_back} | {dropped} |"
        );
        let to_claim =
            open.iter().filter_map(|it| it.hours_to_claim).chain(closed.hours_to_claim.clone());
        let medians = [
            ("a claim", median_days(to_claim)),
            ("a finish", median_days(closed.hours_to_finish.clone())),
        ];
        let medians =
            medians.into_iter().filter_map(|(to, days)| Some(format!("{:.1} days to {to}", days?)));
        let medians = medians.collect_vec();
        let notes = [
            (!medians.is_empty())
                .then(|| format!("The median seed takes {}.", medians.join(", and "))),
            Some(
                "An outsider is a person who is no owner, member or collaborator. Coming back \
                 means having another pull request merged later."
                    .to_owned(),
            ),
            closed
                .is_bounded
                .then(|| format!("Only the {MAX_CLOSED_SEEDS} most recently closed seeds count.")),
            closed.came_back.is_none().then(|| {
                format!("Who came back is sought daily in the last {MAX_MERGES_READ} merges.")
            }),
        ];
        vec![table, notes.into_iter().flatten().join(" ")]
    }

    fn open(&self) -> impl Iterator<Item = &OpenSeed> {
        self.outcomes.figures.iter().flat_map(|figures| &figures.open)
    }

    fn caveats(&self, figures: &Figures) -> impl Iterator<Item = String> {
        let Figures { read_at, open, unread, unreadable, long_threads, closed } = figures;
        let (long_threads, gaps) = (long_threads + closed.long_threads, &self.outcomes.gaps);
        let caveats = [
            self.outcomes.is_stale.then(|| {
                format!(
                    "The seeds could not be read. These figures are from {}.",
                    read_at.to_the_minute()
                )
            }),
            (*unread > 0).then(|| {
                let all = open.len() + unread;
                format!(
                    "Only the {MAX_OPEN_SEEDS} most recently changed of {all} open seeds are read."
                )
            }),
            (*unreadable > 0).then(|| {
                format!(
                    "The figures leave out {} that GitHub could not produce.",
                    counted(*unreadable, "seed")
                )
            }),
            (long_threads > 0).then(|| {
                format!(
                    "Only the last {MAX_THREAD_COMMENTS} comments are read, so an early `/claim` \
                     may be missed on {}. Assigning a seed always counts.",
                    counted(long_threads, "seed")
                )
            }),
            (!gaps.is_empty())
                .then(|| format!("This data does not say {}.", gaps.iter().join(", or "))),
        ];
        caveats.into_iter().flatten().map(|caveat| format!("_{caveat}_"))
    }
}

fn median_days(hours: impl IntoIterator<Item = u32>) -> Option<f64> {
    let hours = hours.into_iter().sorted().collect_vec();
    let middle =
        [hours.len().checked_sub(1)? / 2, hours.len() / 2].map(|index| f64::from(hours[index]));
    Some(f64::midpoint(middle[0], middle[1]) / 24.0)
}
