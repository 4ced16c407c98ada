//! How long work learns that it should stop: it counts what it does, and every so often asks its caller.
//!
//! Work that can also be suspended is an `async fn`, used as a coroutine: it waits for nothing, and is `Pending` only
//! at an [`Interrupt::pause`]. Its caller polls it again to resume it, or drops it to stop it.

use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::{fmt, io};

use crate::message::{DrawingMessage, Message, RunMessage};

/// The work between two questions: about a millisecond, since a unit of work is about as much as painting a pixel.
const INTERVAL: u64 = 1 << 18;
/// A long table is written or read in chunks of this many entries, with the work counted between them.
pub(crate) const CHUNK: usize = 1 << 16;
/// The work of handling one mark, shape, cell or letter of a drawing, beyond its pixels.
pub(crate) const ITEM: usize = 32;
/// The work of reading, checking or compiling one token.
pub(crate) const TOKEN: usize = 64;

/// Lets the caller of long work follow it and stop it. The renderers, the comparison of drawings and the solvers take one.
///
/// The work calls `should_stop` on the caller's thread, about once a millisecond. On one thread the calls depend on the
/// work that was done and not on a clock, so they are the same on every machine. Once `should_stop` has said true it is
/// not called again, and all work that is given this `Interrupt` stops.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let deadline = Instant::now() + Duration::from_secs(5);
/// let interrupt = turtle_logo::Interrupt::new(|_progress| Instant::now() >= deadline);
/// ```
pub struct Interrupt<'a> {
    should_stop: Callback<'a>,
    /// The work since the last question. After a stop it stays at `INTERVAL`, so that `work` needs only one test.
    unreported: Cell<u64>,
    fraction: Cell<Option<f64>>,
    is_stopped: Cell<bool>,
    /// Whether a question has been asked since the last pause.
    is_pause_due: Cell<bool>,
}

enum Callback<'a> {
    Owned(Box<dyn Fn(Progress) -> bool + 'a>),
    /// Needs no allocation, which would show in work as short as comparing two small lists.
    Borrowed(&'a dyn Fn(Progress) -> bool),
}

/// What an [`Interrupt`] is told about the work when it is asked whether to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The work since the last question, in units of a nanosecond or a few.
    pub work: u64,
    /// The part of the work that is done, from 0 to 1, if that is known.
    pub fraction: Option<f64>,
    /// The scratch memory that the work holds and nothing else counts.
    pub(crate) bytes: usize,
}

/// The error of work that its [`Interrupt`] has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// The result of work that fails only by being interrupted.
pub(crate) type Interruptible<T = ()> = Result<T, Interrupted>;

impl<'a> Interrupt<'a> {
    /// Stops the work when `should_stop` says true.
    pub fn new(should_stop: impl FnMut(Progress) -> bool + 'a) -> Self {
        let should_stop = RefCell::new(should_stop);
        Self::calling(Callback::Owned(Box::new(move |progress| should_stop.borrow_mut()(progress))))
    }

    /// Lets the work run to its end.
    pub fn never() -> Self {
        Self::calling(Callback::Borrowed(&|_| false))
    }

    #[inline]
    fn calling(should_stop: Callback<'a>) -> Self {
        Self {
            should_stop,
            unreported: Cell::new(0),
            fraction: Cell::new(None),
            is_stopped: Cell::new(false),
            is_pause_due: Cell::new(false),
        }
    }

    /// Gives `work` an interrupt that stops it at the first error of `check`. That error replaces the work's result.
    #[inline]
    pub(crate) fn checking<T, E>(
        check: impl FnMut(Progress) -> Result<(), E>,
        work: impl FnOnce(&Interrupt) -> T,
    ) -> Result<T, E> {
        let (check, error) = (RefCell::new(check), Cell::new(None));
        let should_stop = |progress| check.borrow_mut()(progress).map_err(|found| error.set(Some(found))).is_err();
        let result = work(&Interrupt::calling(Callback::Borrowed(&should_stop)));
        error.into_inner().map_or(Ok(result), Err)
    }

    /// Counts work, and asks whether to stop if that is due. Every loop that can be long calls this.
    #[inline]
    pub(crate) fn work(&self, amount: usize) -> Interruptible {
        if self.count(amount as u64) { self.ask() } else { Ok(()) }
    }

    /// Counts work, and says whether a question is due.
    #[inline]
    pub(crate) fn count(&self, amount: u64) -> bool {
        self.unreported.set(self.unreported.get() + amount);
        self.unreported.get() >= INTERVAL
    }

    /// Counts one token, and says whether to go on. It is for work that cannot fail, whose result is thrown away.
    #[inline]
    pub(crate) fn tick(&self) -> bool {
        self.work(TOKEN).is_ok()
    }

    /// Asks now whether to stop.
    #[cold]
    pub(crate) fn ask(&self) -> Interruptible {
        self.ask_holding(0)
    }

    /// Asks now whether to stop, for work that holds `bytes` of scratch memory.
    #[cold]
    pub(crate) fn ask_holding(&self, bytes: usize) -> Interruptible {
        let progress = Progress { work: self.unreported.take(), fraction: self.fraction.get(), bytes };
        let should_stop = match &self.should_stop {
            Callback::Owned(should_stop) => &**should_stop,
            Callback::Borrowed(should_stop) => *should_stop,
        };
        if self.is_stopped.get() || should_stop(progress) {
            self.is_stopped.set(true);
            self.unreported.set(INTERVAL);
            return Err(Interrupted);
        }
        self.is_pause_due.set(true);
        Ok(())
    }

    /// Yields to the caller once, if a question has been asked since the last pause.
    #[inline]
    pub(crate) fn pause(&self) -> impl Future<Output = ()> {
        poll_fn(|_| self.poll_pause())
    }

    /// [`Self::pause`] for a hot loop, which an `async fn` would slow down by keeping its variables in memory. Such a
    /// loop is a plain function that returns `Pending` and later takes up where it left off, under a [`poll_fn`].
    #[inline]
    pub(crate) fn poll_pause(&self) -> Poll<()> {
        if !self.is_pause_due.get() {
            return Poll::Ready(());
        }
        std::hint::cold_path();
        self.is_pause_due.set(false);
        Poll::Pending
    }

    /// Reports the work since the last question, when the work is over, for a caller that charges for it.
    pub(crate) fn finish(&self) {
        if self.unreported.get() > 0 {
            // There is nothing left to stop.
            _ = self.ask();
        }
    }

    /// Sets the [`Progress::fraction`] of the questions that follow.
    pub(crate) fn set_fraction(&self, fraction: Option<f64>) {
        self.fraction.set(fraction);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }

    /// Hands a long slice to `visit` in chunks, and counts a unit of work for each item.
    #[cfg(feature = "raster")]
    pub(crate) fn in_chunks<T>(&self, items: &[T], mut visit: impl FnMut(&[T])) -> Interruptible {
        items.chunks(CHUNK).try_for_each(|chunk| {
            visit(chunk);
            self.work(chunk.len())
        })
    }

    /// `vec![value; length]`, which takes long when it is hundreds of megabytes.
    pub(crate) fn filled<T: Clone>(&self, value: T, length: usize) -> Interruptible<Vec<T>> {
        let mut items = Vec::with_capacity(length);
        while items.len() < length {
            let more = CHUNK.min(length - items.len());
            items.resize(items.len() + more, value.clone());
            self.work(more)?;
        }
        Ok(items)
    }
}

/// Runs work to its end, resuming it at once after each pause.
pub(crate) fn block_on<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

impl fmt::Debug for Interrupt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interrupt").field("is_stopped", &self.is_stopped.get()).finish_non_exhaustive()
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Message::from(RunMessage::Interrupted).fmt(f)
    }
}

impl std::error::Error for Interrupted {}

impl From<Interrupted> for io::Error {
    /// Never return this from a `Write`: `write_all` would take it as a reason to try again.
    fn from(_: Interrupted) -> Self {
        Self::new(io::ErrorKind::Interrupted, Message::from(DrawingMessage::RenderingStopped))
    }
}

impl From<Interrupted> for fmt::Error {
    fn from(_: Interrupted) -> Self {
        Self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_asks_once_an_interval_and_stays_stopped() {
        let questions = Cell::new(0);
        let interrupt = Interrupt::new(|_| questions.replace(questions.get() + 1) == 2);
        let ticks = std::iter::repeat_with(|| interrupt.tick()).take_while(|&goes_on| goes_on).count();
        assert_eq!(ticks + 1, 3 * INTERVAL as usize / TOKEN);
        assert_eq!((interrupt.work(0), interrupt.ask(), questions.get()), (Err(Interrupted), Err(Interrupted), 3));
    }

    #[test]
    fn it_pauses_once_after_a_question() {
        let interrupt = Interrupt::never();
        assert_eq!((interrupt.work(1), interrupt.poll_pause()), (Ok(()), Poll::Ready(())));
        assert_eq!((interrupt.work(INTERVAL as usize), interrupt.ask()), (Ok(()), Ok(())));
        assert_eq!([interrupt.poll_pause(), interrupt.poll_pause()], [Poll::Pending, Poll::Ready(())]);
    }
}
