//! The temporary files that exist, so that a signal can remove them.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Each is made and renamed under this lock.
pub fn files() -> MutexGuard<'static, Vec<PathBuf>> {
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For a process that is about to be ended. No new one appears while the result is held.
#[cfg(unix)]
pub fn remove_all() -> impl Sized {
    let files = files();
    files.iter().for_each(|path| _ = std::fs::remove_file(path));
    files
}
