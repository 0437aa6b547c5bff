//! How much one request asks for: less after a failure, and more again after a success.

use crate::model::Duration;
use crate::remote::{Ask, Cause, Failure, PAGE_SIZE, Reply};

/// A failure that took this long was a time-out. A run can afford only a few, so it shrinks faster.
const SLOW: Duration = Duration::from_secs(9);

/// After growing has failed, this many requests must succeed before the next try.
const SUCCESSES_BEFORE_REGROWTH: u32 = 20;

#[derive(Debug)]
pub struct PageSize {
    size: usize,
    /// The size that last worked, while a larger one is being tried.
    grown_from: Option<usize>,
    /// How many more requests must succeed before the size grows.
    wait: u32,
}

impl Default for PageSize {
    fn default() -> Self {
        Self { size: PAGE_SIZE, grown_from: None, wait: 0 }
    }
}

impl PageSize {
    pub fn get(&self) -> usize {
        self.size
    }

    /// Only the request that holds the pages counts: another's failure says nothing about them.
    pub fn adapt(&mut self, asks: &[Ask], replies: &[Result<Reply, Failure>], took: Duration) {
        let is_sized = |ask: &Ask| matches!(ask, Ask::Page(_) | Ask::Item(..));
        let sized = || asks.iter().zip(replies).filter(|(ask, _)| is_sized(ask)).map(|(_, it)| it);
        if sized().any(|reply| reply.as_ref().is_err_and(|it| it.cause == Cause::Overloaded)) {
            self.shrink(took);
        } else if sized().any(Result::is_ok) {
            self.grow();
        }
    }

    fn shrink(&mut self, took: Duration) {
        if let Some(size) = self.grown_from.take() {
            (self.size, self.wait) = (size, SUCCESSES_BEFORE_REGROWTH);
        } else {
            self.size = self.size.div_ceil(if took >= SLOW { 4 } else { 2 });
            // The size that worked has failed too, so size was not what the last failure was about.
            self.wait = 0;
        }
    }

    fn grow(&mut self) {
        self.wait = self.wait.saturating_sub(1);
        self.grown_from = (self.wait == 0 && self.size < PAGE_SIZE).then_some(self.size);
        if self.grown_from.is_some() {
            self.size = PAGE_SIZE.min(self.size * 2);
        }
    }
}
