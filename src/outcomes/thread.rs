//! What the comments and assignments on a seed say, whether it is open or closed.

use crate::model::{CommentRecord, ThreadRecord, Time};

/// Something that a source of data, such as a saved listing, does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Gap {
    #[strum(serialize = "what the comments say")]
    Comments,
    #[strum(serialize = "which open seeds are in review")]
    LinkedPulls,
    #[strum(serialize = "what closed the closed seeds")]
    Closers,
}

/// Bots and hidden comments neither claim a seed, nor answer anyone, nor keep a seed alive.
pub fn human_comments(thread: &ThreadRecord) -> impl DoubleEndedIterator<Item = &CommentRecord> {
    thread.comments.iter().filter(|comment| !comment.byline.is_bot() && !comment.is_hidden)
}

/// It has comments, and the source holds none of them.
pub fn lacks_comments(thread: &ThreadRecord) -> bool {
    thread.comment_count > 0 && thread.comments.is_empty()
}

/// Only its newest comments were read.
pub fn is_long(thread: &ThreadRecord) -> bool {
    !lacks_comments(thread) && thread.comment_count > thread.comments.len()
}

/// The `/claim` comments that their authors have not taken back, oldest first.
pub fn claims(thread: &ThreadRecord) -> Vec<&CommentRecord> {
    let mut claims: Vec<&CommentRecord> = Vec::new();
    for comment in human_comments(thread).filter(|comment| comment.byline.login().is_some()) {
        if comment.after_command("/unclaim").is_some() {
            claims.retain(|claim| claim.byline.login() != comment.byline.login());
        } else if comment.after_command("/claim").is_some() {
            claims.push(comment);
        }
    }
    claims
}

pub fn is_claimed(thread: &ThreadRecord) -> bool {
    !thread.assignees.is_empty() || !claims(thread).is_empty()
}

/// From its opening to the claim or the assignment that stands, if that time is known.
pub fn hours_to_claim(thread: &ThreadRecord) -> Option<u32> {
    let assigned_at = thread.assigned_at.filter(|_| !thread.assignees.is_empty());
    let claimed_at =
        claims(thread).first().map(|claim| claim.at).into_iter().chain(assigned_at).min();
    claimed_at.map(|at| hours_since_opening(thread, at))
}

pub fn hours_since_opening(thread: &ThreadRecord, time: Time) -> u32 {
    (time - thread.created_at).as_hours().try_into().unwrap_or(0)
}
