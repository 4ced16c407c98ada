//! A way for long work that knows nothing of limits to learn that it should give up.

use std::cell::{Cell, RefCell};

/// The question is asked once in this many ticks.
const INTERVAL: u32 = 4096;

pub struct Poll<'a> {
    should_stop: Option<RefCell<&'a mut dyn FnMut() -> bool>>,
    ticks: Cell<u32>,
    is_stopped: Cell<bool>,
}

impl<'a> Poll<'a> {
    pub fn new(should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { should_stop: Some(RefCell::new(should_stop)), ..Self::never() }
    }

    pub fn never() -> Self {
        Self { should_stop: None, ticks: Cell::new(0), is_stopped: Cell::new(false) }
    }

    /// Counts a little work, and says whether to go on. Once it has said no, the result will be thrown away.
    #[inline]
    pub fn tick(&self) -> bool {
        self.ticks.set(self.ticks.get().wrapping_add(1));
        if self.ticks.get().is_multiple_of(INTERVAL) { self.ask() } else { !self.is_stopped.get() }
    }

    /// Like `tick`, after much work.
    pub fn ask(&self) -> bool {
        let says_stop = || self.should_stop.as_ref().is_some_and(|should_stop| should_stop.borrow_mut()());
        self.is_stopped.set(self.is_stopped.get() || says_stop());
        !self.is_stopped.get()
    }
}
