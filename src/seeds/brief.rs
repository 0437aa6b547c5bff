//! A brief: a maintainer's own words for one seed, in a comment or a review on its parent.
//!
//! ```text
//! /seed Add --json to the show command
//! This pull request did it for `list`. Start in src/show.rs.
//! ```

use itertools::Itertools;

use crate::model::{CommentRecord, PullNumber, Record};
use crate::reading::{Course, Extent, Need, Reading, Round};
use crate::remote::List;

const COMMAND: &str = "/seed";

/// Of the comments, and of the reviews.
const NEWEST: Extent = Extent::first(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Brief {
    /// Either of these may be empty.
    pub title: String,
    pub task: String,
    /// `None` if the account has been deleted.
    pub login: Option<String>,
    pub url: String,
}

impl Brief {
    fn of(comment: &CommentRecord) -> Option<Self> {
        let text = comment.after_command(COMMAND)?.lines().join("\n");
        let (title, task) = text.split_once('\n').unwrap_or((&text, ""));
        Some(Self {
            title: title.split_whitespace().join(" "),
            task: task.trim_start_matches('\n').trim_end().to_owned(),
            login: comment.byline.login().map(str::to_owned),
            url: comment.url.clone(),
        })
    }
}

/// What the discussion of one parent holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Briefing {
    /// The newest brief by an owner, a member or a collaborator.
    pub brief: Option<Brief>,
    pub has_untrusted_brief: bool,
    pub is_unreadable: bool,
}

impl Briefing {
    pub fn ask(round: &mut Round<'_>, parent: PullNumber) {
        for course in courses(parent) {
            if !has_trusted_brief(round.reading, &course) {
                round.walk(&course, NEWEST, Need::Helpful);
            }
        }
    }

    pub fn of(reading: &Reading, parent: PullNumber) -> Self {
        let courses = courses(parent);
        let all = courses.iter().flat_map(|course| briefs(reading, course));
        let (trusted, untrusted): (Vec<_>, Vec<_>) = all.partition(|it| is_trusted(it));
        let is_read =
            |it: &Course| has_trusted_brief(reading, it) || reading.has_walked(it, NEWEST);
        Self {
            brief: trusted.into_iter().max_by_key(|comment| comment.at).and_then(Brief::of),
            has_untrusted_brief: !untrusted.is_empty(),
            is_unreadable: !courses.iter().all(is_read),
        }
    }
}

fn courses(parent: PullNumber) -> [Course; 2] {
    [List::Comments(parent).into(), List::Reviews(parent).into()]
}

fn briefs<'a>(
    reading: &'a Reading,
    course: &Course,
) -> impl Iterator<Item = &'a CommentRecord> + use<'a> {
    reading.walk(course).records.iter().filter_map(|record| match record {
        Record::Comment(comment) => comment.after_command(COMMAND).map(|_| comment),
        _ => None,
    })
}

fn is_trusted(comment: &CommentRecord) -> bool {
    comment.byline.association.is_trusted()
}

/// The newest page comes first, so the pages behind a trusted brief cannot hold a newer one.
fn has_trusted_brief(reading: &Reading, course: &Course) -> bool {
    briefs(reading, course).any(is_trusted)
}
