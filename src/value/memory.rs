//! How many bytes of values are alive on this thread.
//!
//! Values are reference-counted and never leave their thread, so each counts itself here when it
//! is made and dropped. A session takes the difference across its own runs.

use std::cell::Cell;

/// The bytes that each allocation takes beyond its contents: the reference counts, and the allocator's header.
pub(super) const OVERHEAD: usize = 24;

thread_local! {
    static LIVE: Cell<usize> = const { Cell::new(0) };
}

pub fn live_bytes() -> usize {
    LIVE.get()
}

/// Unlike `with` and `set`, `try_with` is inlined in every unit of the build. It cannot fail for a plain number.
#[inline]
pub(super) fn claim(bytes: usize) {
    _ = LIVE.try_with(|live| live.set(live.get().wrapping_add(bytes)));
}

#[inline]
pub(super) fn release(bytes: usize) {
    claim(bytes.wrapping_neg());
}

/// Counts the bytes of something that is not a value, such as code, for as long as it lives.
#[derive(Default)]
pub struct Charge(usize);

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Charge {
    pub fn new(bytes: usize) -> Self {
        claim(bytes);
        Self(bytes)
    }

    pub fn add(&mut self, bytes: usize) {
        claim(bytes);
        self.0 += bytes;
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        release(self.0);
    }
}
