//! What a person does on GitHub, as a change to a fixture.
//!
//! An act knows none of ACE's rules. Whether a comment is a brief, or a box an approval, is for
//! the next run to say.

use pulldown_cmark::{Event, Options, Parser};
use serde::Deserialize;

use crate::fixture::{Comment, Comments, Fixture, Item, Repo, User};
use crate::model::{Association, Time};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Act {
    Comment {
        number: u32,
        by: Role,
        body: String,
    },
    /// Ticks or clears a box of the item's task lists. The first has the index zero.
    ToggleBox {
        number: u32,
        index: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Maintainer,
    Newcomer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActError {
    #[error("the fixture has no #{0}")]
    NoItem(u32),
    #[error("#{0} has no such box")]
    NoBox(u32),
}

impl Act {
    /// `clock` stands in for a time that the fixture leaves out.
    pub fn perform(self, fixture: Fixture, clock: Time) -> Result<Fixture, ActError> {
        let now = fixture.now.unwrap_or(clock);
        let mut repo = Repo::new(now, fixture.repository.clone(), fixture.issues);
        let (Self::Comment { number, .. } | Self::ToggleBox { number, .. }) = self;
        let text = repo.item(number).ok_or(ActError::NoItem(number))?.text();
        match self {
            Self::Comment { by, body, .. } => {
                repo.edit(number, |item| add_comment(item, by.comment(body, now.whole_second())));
            }
            Self::ToggleBox { index, .. } => {
                let body = with_box_toggled(text, index).ok_or(ActError::NoBox(number))?;
                repo.edit(number, |item| item.body = Some(body));
            }
        }
        Ok(Fixture { issues: repo.items().cloned().collect(), ..fixture })
    }
}

impl Role {
    fn comment(self, body: String, now: Time) -> Comment {
        let (login, author_association) = match self {
            Self::Maintainer => ("maintainer", Association::Member),
            Self::Newcomer => ("newcomer", Association::None),
        };
        Comment {
            body: Some(body),
            user: Some(User::new(login)),
            author_association,
            created_at: Some(now),
            ..Comment::default()
        }
    }
}

fn add_comment(item: &mut Item, comment: Comment) {
    match &mut item.comments {
        Comments::Listed(comments) => comments.push(comment),
        // A listing only counts the earlier ones, so there is no text to keep.
        Comments::Count(_) => item.comments = Comments::Listed(vec![comment]),
    }
}

/// `body` with its box of this index ticked, or cleared if it was ticked.
pub fn with_box_toggled(body: &str, index: usize) -> Option<String> {
    let events = Parser::new_ext(body, Options::ENABLE_TASKLISTS).into_offset_iter();
    let mut boxes = events.filter_map(|(event, place)| match event {
        Event::TaskListMarker(is_ticked) => Some((is_ticked, place)),
        _ => None,
    });
    let (is_ticked, place) = boxes.nth(index)?;
    let mut body = body.to_owned();
    body.replace_range(place, if is_ticked { "[ ]" } else { "[x]" });
    Some(body)
}
