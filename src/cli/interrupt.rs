//! Ctrl-C, as a flag that long work looks at. A second one, before that work has answered, ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};

static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Whether another program has the terminal, so that Ctrl-C is meant for that.
static IS_LENT: AtomicBool = AtomicBool::new(false);

/// Makes Ctrl-C raise the flag, and other signals tidy up before they end the process.
pub fn catch() {
    static ONCE: Once = Once::new();
    // If this fails, signals keep their usual meaning.
    ONCE.call_once(|| _ = install());
}

#[cfg(unix)]
fn install() -> std::io::Result<()> {
    crate::signals::listen(|| !IS_LENT.load(Ordering::Relaxed) && PRESSED.swap(true, Ordering::Relaxed))
}

#[cfg(not(unix))]
fn install() -> std::io::Result<()> {
    use signal_hook::consts::SIGINT;
    signal_hook::flag::register_conditional_shutdown(SIGINT, 130, Arc::clone(&PRESSED))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&PRESSED)).map(drop)
}

pub fn pressed() -> bool {
    PRESSED.load(Ordering::Relaxed)
}

/// For a Ctrl-C that the line editor read as a key.
pub fn press() {
    PRESSED.store(true, Ordering::Relaxed);
}

pub fn reset() {
    PRESSED.store(false, Ordering::Relaxed);
}

pub fn while_lent<T>(other_program: impl FnOnce() -> T) -> T {
    IS_LENT.store(true, Ordering::Relaxed);
    let result = other_program();
    IS_LENT.store(false, Ordering::Relaxed);
    reset();
    result
}
