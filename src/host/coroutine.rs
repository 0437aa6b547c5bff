//! Lets straight-line `async` code be driven step by step, with no executor and no I/O.
//!
//! The body suspends only in [`Port::ask`], so every suspension is a question to the driver.

use std::cell::Cell;
use std::fmt;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

struct Mailbox<Question, Reply> {
    question: Cell<Option<Question>>,
    reply: Cell<Option<Reply>>,
}

/// The body's end of a coroutine.
pub struct Port<Question, Reply>(Rc<Mailbox<Question, Reply>>);

impl<Question, Reply> Port<Question, Reply> {
    /// Suspends until the driver has replied.
    pub async fn ask(&mut self, question: Question) -> Reply {
        self.0.question.set(Some(question));
        poll_fn(|_| self.0.reply.take().map_or(Poll::Pending, Poll::Ready)).await
    }
}

#[derive(Debug)]
pub enum Progress<Question, Output> {
    Asks(Question),
    Done(Output),
}

/// The driver's end. Dropping it abandons the body wherever it stands, as a crash would.
pub struct Coroutine<'a, Question, Reply, Output> {
    mailbox: Rc<Mailbox<Question, Reply>>,
    body: Pin<Box<dyn Future<Output = Output> + 'a>>,
}

impl<'a, Question, Reply, Output> Coroutine<'a, Question, Reply, Output> {
    pub fn new<Body>(body: impl FnOnce(Port<Question, Reply>) -> Body) -> Self
    where
        Body: Future<Output = Output> + 'a,
    {
        let mailbox = Rc::new(Mailbox { question: Cell::new(None), reply: Cell::new(None) });
        Self { body: Box::pin(body(Port(Rc::clone(&mailbox)))), mailbox }
    }

    pub fn reply(&mut self, reply: Reply) {
        self.mailbox.reply.set(Some(reply));
    }

    /// Runs the body up to its next question or its end.
    ///
    /// # Panics
    ///
    /// If the last question has had no reply, or the body has ended.
    pub fn resume(&mut self) -> Progress<Question, Output> {
        match self.body.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(output) => Progress::Done(output),
            Poll::Pending => Progress::Asks(self.mailbox.question.take().expect("a reply is due")),
        }
    }
}

impl<Question, Reply> fmt::Debug for Port<Question, Reply> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Port").finish_non_exhaustive()
    }
}

impl<Question, Reply, Output> fmt::Debug for Coroutine<'_, Question, Reply, Output> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coroutine").finish_non_exhaustive()
    }
}
