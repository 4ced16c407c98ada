//! Asks the caller, every so much work, whether rendering should stop.

use std::cell::{Cell, RefCell};
use std::{fmt, io};

use crate::message::{DrawingMessage, Message};

/// Work is counted in pixels touched, of a few nanoseconds each, so this is about a millisecond.
const WORK_PER_POLL: usize = 1 << 18;
/// The work of handling one mark, shape, cell or letter, beyond its pixels.
pub(super) const ITEM: usize = 32;

/// The caller asked to stop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stopped;

/// The result of work that fails only by being stopped.
pub(super) type Polled<T = ()> = Result<T, Stopped>;

impl From<Stopped> for io::Error {
    /// Never return this from a `Write`: `write_all` would take it as a reason to try again.
    fn from(_: Stopped) -> Self {
        Self::new(io::ErrorKind::Interrupted, Message::from(DrawingMessage::RenderingStopped))
    }
}

impl From<Stopped> for fmt::Error {
    fn from(_: Stopped) -> Self {
        Self
    }
}

/// Shared by all the stages of one rendering. Every loop that can be long reports its work here.
pub(super) struct Poller<'a> {
    should_stop: Box<dyn Fn() -> bool + 'a>,
    unpolled: Cell<usize>,
}

impl<'a> Poller<'a> {
    pub fn new(should_stop: impl FnMut() -> bool + 'a) -> Self {
        let should_stop = RefCell::new(should_stop);
        Self { should_stop: Box::new(move || should_stop.borrow_mut()()), unpolled: Cell::new(0) }
    }

    pub fn never() -> Self {
        Self::new(|| false)
    }

    #[inline]
    pub fn work(&self, amount: usize) -> Polled {
        let unpolled = self.unpolled.get() + amount;
        self.unpolled.set(unpolled);
        if unpolled < WORK_PER_POLL { Ok(()) } else { self.poll() }
    }

    #[cold]
    pub fn poll(&self) -> Polled {
        self.unpolled.set(0);
        if (self.should_stop)() { Err(Stopped) } else { Ok(()) }
    }

    /// Hands a long slice to `visit` in pieces, and polls between them.
    pub fn in_chunks<T>(&self, items: &[T], mut visit: impl FnMut(&[T])) -> Polled {
        items.chunks(WORK_PER_POLL / 4).try_for_each(|chunk| {
            visit(chunk);
            self.work(chunk.len())
        })
    }

    /// `vec![value; length]`, which takes long when it is hundreds of megabytes.
    pub fn filled<T: Clone>(&self, value: T, length: usize) -> Polled<Vec<T>> {
        let mut items = Vec::with_capacity(length);
        while items.len() < length {
            let more = WORK_PER_POLL.min(length - items.len());
            items.resize(items.len() + more, value.clone());
            self.work(more)?;
        }
        Ok(items)
    }
}
