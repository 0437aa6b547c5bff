//! The title and the body of a generated seed, written for the newcomer who lands on it.
//!
//! All that it takes from the pull request is its number.

use itertools::Itertools;
use pulldown_cmark::{Event, Parser};

use super::brief::Brief;
use super::template::SeedTemplate;
use crate::model::{MAX_BODY_LENGTH, MAX_TITLE_LENGTH, PullNumber, github_length};

const TITLE_PREFIX: &str = "[Growth Seed] ";

const INVITATION: &str = "A change was just merged here, and a maintainer marked it as a good \
    place for someone new to start. You need no permission, and no earlier work on this project.";

const PATHS: &str = "### Pick one of these\n\n\
    - **Reproduce** it: run the change on your own machine, and report what you saw.\n\
    - **Challenge** it: find an input or a case in which it does not work.\n\
    - **Extend** it by one small step that can be reviewed on its own.\n\
    - **Explain** it: improve the documentation for the next person who is new.";

const HOW_TO_TAKE_IT: &str = "### How to take it\n\n\
    1. Comment `/claim`, so that nobody else starts on the same thing. If you stop, comment \
    `/unclaim`.\n\
    2. Ask here whenever something is unclear. Questions are welcome.\n\
    3. In your pull request, write `Closes` and this issue's number.";

const DONE_WITH_A_PATH: &str = "### When it is done\n\n\
    When there is evidence that others can inspect: a small pull request, or a comment here with \
    the commands that you ran and their output. Finding that something does not work counts too.";

const DONE_WITH_A_TASK: &str = "### When it is done\n\n\
    When a pull request that does the task is merged. Include evidence that others can inspect, \
    such as a test, or the commands that you ran and their output.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeedText {
    pub title: String,
    pub body: String,
}

/// What a seed's text is made from.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    pub parent: PullNumber,
    pub repository_url: &'a str,
    pub template: &'a SeedTemplate,
    pub brief: Option<&'a Brief>,
    pub guide_url: Option<&'a str>,
}

impl Sources<'_> {
    pub fn compose(&self) -> SeedText {
        let title = match self.brief.filter(|brief| !brief.title.is_empty()) {
            Some(brief) => cut(&format!("{TITLE_PREFIX}{}", brief.title), MAX_TITLE_LENGTH),
            None => self.template.title.fill(self.parent, &self.parent_url()),
        };
        let body = match self.brief.filter(|brief| !brief.task.is_empty()) {
            Some(brief) => self.body_with_task(brief),
            None => self.body(None),
        };
        SeedText { title, body }
    }

    fn body_with_task(&self, brief: &Brief) -> String {
        let whole = self.body(Some(&self_contained(&brief.task)));
        if github_length(&whole) <= MAX_BODY_LENGTH {
            return whole;
        }
        let notice = format!("\n\n_This task was cut short. [Read the rest.]({})_", brief.url);
        let room = MAX_BODY_LENGTH.saturating_sub(github_length(&self.body(Some(&notice))));
        // Making a text self-contained can lengthen it, so this takes more than one try.
        let lengths =
            std::iter::successors(Some(room), |&length| (length > 0).then(|| length * 9 / 10));
        let mut tasks = lengths.map(|length| self_contained(&cut(&brief.task, length)));
        let task = tasks.find(|task| github_length(task) <= room).unwrap_or_default();
        self.body(Some(&(task + &notice)))
    }

    fn body(&self, task: Option<&str>) -> String {
        let custom = self.template.body.as_ref().map(|it| it.fill(self.parent, &self.parent_url()));
        let (contact, origin) = (self.contact(), self.origin());
        let parts = match (task, custom.as_deref()) {
            (task, Some(custom)) => vec![task, Some(custom), contact.as_deref(), Some(&origin)],
            (Some(task), None) => {
                let rest = [origin.as_str(), HOW_TO_TAKE_IT, DONE_WITH_A_TASK].map(Some);
                [&[Some(task), contact.as_deref()], &rest[..]].concat()
            }
            (None, None) => {
                let rest = [origin.as_str(), PATHS, HOW_TO_TAKE_IT, DONE_WITH_A_PATH].map(Some);
                [&[Some(INVITATION), contact.as_deref()], &rest[..]].concat()
            }
        };
        with_markers(&parts.into_iter().flatten().join("\n\n"), self.parent)
    }

    fn contact(&self) -> Option<String> {
        let Brief { login, url, .. } = self.brief?;
        Some(match login {
            Some(login) => {
                format!("@{login} [suggested this task]({url}), and is the person to ask.")
            }
            None => format!("A maintainer [suggested this task]({url})."),
        })
    }

    /// In a list item, GitHub itself shows the parent's title.
    fn origin(&self) -> String {
        let guide =
            self.guide_url.map(|url| format!("\n- [How to contribute to this project]({url})"));
        format!(
            "### Start here\n\n- {}\n- [The files that it changed]({}/files){}",
            self.parent,
            self.parent_url(),
            guide.unwrap_or_default(),
        )
    }

    fn parent_url(&self) -> String {
        format!("{}/pull/{}", self.repository_url, self.parent.0)
    }
}

pub(super) fn with_markers(text: &str, parent: PullNumber) -> String {
    let text = format!("{text}\n\n<!-- ACE_SEED type=reproduce cohort=automatic -->");
    format!(
        "{}\n\n<!-- For maintainers: edit this issue as you like. If it is not wanted, close it: a \
         deleted seed is created again. To write the next seed's task yourself, comment \
         \"/seed Title\" and the task on the pull request before it is merged. -->\n",
        with_parent_marker(&text, parent),
    )
}

pub fn with_parent_marker(text: &str, parent: PullNumber) -> String {
    format!("{text}\n\n<!-- spawned-from:pr-{} -->", parent.0)
}

/// `text`, such that it can neither forge a marker nor swallow what follows it.
fn self_contained(text: &str) -> String {
    let mut text = text.to_owned();
    for marker in ["spawned-from:", "ace_seed", "ace_state"] {
        // An invisible word joiner after the first letter leaves the word readable.
        let lowercase = text.to_ascii_lowercase();
        let starts = lowercase.match_indices(marker).map(|(start, _)| start + 1);
        let cuts = [0].into_iter().chain(starts).chain([text.len()]);
        text = cuts.tuple_windows().map(|(from, to)| &text[from..to]).join("\u{2060}");
    }
    let closed_until = text.rfind("-->").unwrap_or(0);
    let (closed, rest) = text.split_at(closed_until);
    let text = format!("{closed}{}", rest.replace("<!--", "<\u{2060}!--"));

    // A code block that is left open ends with the quote around it.
    let is_closed = Parser::new(&format!("{text}\n\n***")).last() == Some(Event::Rule);
    if is_closed { text } else { text.lines().map(|line| format!("> {line}")).join("\n") }
}

/// At most `limit` long, with an ellipsis if something is missing.
fn cut(text: &str, limit: usize) -> String {
    if github_length(text) <= limit {
        return text.to_owned();
    }
    // A surrogate pair that the cut splits is dropped whole.
    let kept = char::decode_utf16(text.encode_utf16().take(limit.saturating_sub(1))).flatten();
    kept.chain(['…']).collect()
}
