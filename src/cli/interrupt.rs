//! Ctrl-C, as a flag that long work looks at.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Makes Ctrl-C raise the flag instead of ending the process.
pub fn catch() {
    // If this fails, Ctrl-C keeps its usual meaning.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&PRESSED));
}

pub fn pressed() -> bool {
    PRESSED.load(Ordering::Relaxed)
}

pub fn reset() {
    PRESSED.store(false, Ordering::Relaxed);
}
